"""Writes a project into the user's folder, and touches no file that it did not write itself."""

from hashlib import sha256
from pathlib import Path

from filelock import FileLock

from certify.formats.files import write_atomically
from certify.lean.sources import Files
from certify.lean.toolchain import cache_folder
from certify.model.errors import expect

RECORD = "exported.sha256"
"""The hashes of what an export wrote, as `sha256sum -c` reads them."""


def _line(path: str, content: bytes) -> str:
    return f"{sha256(content).hexdigest()}  {path}"


def replaceable(folder: Path, files: Files) -> set[str]:
    """The unchanged files of an earlier export. Raises `InputError` if another is in the way."""
    expect(folder.is_dir() or not folder.exists(), f"{folder} exists and is not a folder")
    record = folder / RECORD
    recorded = set(record.read_text("utf-8", "replace").splitlines()) if record.exists() else set()
    present = {*files, *(f"Proofs/{file.name}" for file in folder.glob("Proofs/*.lean"))}
    earlier = set()
    for path in sorted(present):
        if (folder / path).exists():
            content = (folder / path).read_bytes()
            expect(
                _line(path, content) in recorded or content == files.get(path, "").encode(),
                f"{folder / path} was changed, or is not from an export; choose another folder",
            )
            earlier.add(path)
    return earlier


def save_project(folder: Path, files: Files) -> None:
    name = sha256(bytes(folder.resolve())).hexdigest()
    with FileLock(cache_folder() / "locks" / name):
        for path in replaceable(folder, files):
            (folder / path).unlink()
        lines = [_line(path, text.encode()) + "\n" for path, text in files.items()]
        for path, text in {RECORD: "".join(lines), **files}.items():
            write_atomically(folder / path, text.encode())
