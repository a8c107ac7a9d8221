"""Writes a project into the user's folder, and touches no file that it did not write itself."""

import re
from hashlib import sha256
from pathlib import Path

from filelock import FileLock

from certify.formats.files import write_atomically
from certify.lean.sources import Files
from certify.lean.toolchain import cache_folder
from certify.model.errors import expect

RECORD = "exported.sha256"
"""The hashes of what an export wrote, as `sha256sum -c` reads them."""

_LINE = re.compile(r"[0-9a-f]{64}  (\w+/)*\w[\w.-]*")


def _line(path: str, content: bytes) -> str:
    return f"{sha256(content).hexdigest()}  {path}"


def replaceable(folder: Path, files: Files) -> list[Path]:
    """The unchanged files of an earlier export. Raises `InputError` if another is in the way."""
    expect(folder.is_dir() or not folder.exists(), f"{folder} exists and is not a folder")
    foreign = "was changed, or is not from an export; choose another folder"
    record = folder / RECORD
    recorded = record.read_text("utf-8", "replace").splitlines() if record.exists() else []
    expect(all(map(_LINE.fullmatch, recorded)), f"{record} {foreign}")
    earlier = []
    for path in sorted({*files, *(line.split()[1] for line in recorded)}):
        if (folder / path).exists():
            content = (folder / path).read_bytes()
            if _line(path, content) in recorded:
                earlier.append(folder / path)
            elif path in files:
                expect(content == files[path].encode(), f"{folder / path} {foreign}")
    return earlier


def save_project(folder: Path, files: Files) -> None:
    name = sha256(bytes(folder.resolve())).hexdigest()
    with FileLock(cache_folder() / "locks" / name):
        for earlier in replaceable(folder, files):
            earlier.unlink()
        lines = [_line(path, text.encode()) + "\n" for path, text in files.items()]
        for path, text in {RECORD: "".join(lines), **files}.items():
            write_atomically(folder / path, text.encode())
