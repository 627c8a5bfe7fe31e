"""Sets of files held in memory, and the forms in which they are stored."""

import hashlib
import io
import zipfile
import zlib
from pathlib import Path

Files = dict[str, bytes]
"""Contents by relative path, with forward slashes."""


def digest(files: Files) -> str:
    """A short name that changes whenever any path or content does."""
    total = hashlib.sha256()
    for name, content in sorted(files.items()):
        total.update(name.encode() + hashlib.sha256(content).digest())
    return total.hexdigest()[:16]


def write(files: Files, folder: Path) -> None:
    """Write files under a folder."""
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)


def read_zip(path: Path) -> Files:
    """The files of a zip archive."""
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist() if name[-1] != "/"}


def zipped(files: Files, compression: int = zipfile.ZIP_DEFLATED) -> bytes:
    """A zip archive without dates, so that equal files give equal bytes."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in sorted(files.items()):
            archive.writestr(zipfile.ZipInfo(name), content, compression)
    return buffer.getvalue()


def packed(files: Files) -> bytes:
    """A zip archive compressed as a whole: it is smaller, and the browser inflates it natively."""
    return zlib.compress(zipped(files, zipfile.ZIP_STORED), 9)
