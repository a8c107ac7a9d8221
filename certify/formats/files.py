"""Reading and writing whole files."""

import os
from pathlib import Path

from certify.model.errors import InputError
from certify.model.limits import within

MAX_TEXT_BYTES = 2**28


def read_text(path: Path) -> str:
    within(path.stat().st_size, MAX_TEXT_BYTES, f"the size of {path} in bytes")
    try:
        return path.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError:
        raise InputError(f"{path} is not UTF-8 text; save it as UTF-8") from None


def write_atomically(path: Path, data: bytes) -> None:
    """Readers and other writers see the old file or the new one, never a part."""
    path = path.resolve()
    if path.exists() and not path.is_file():
        raise InputError(f"{path} exists and is not a regular file")
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{os.urandom(8).hex()}.part")
    try:
        draft.write_bytes(data)
        draft.replace(path)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None
    finally:
        draft.unlink(missing_ok=True)
