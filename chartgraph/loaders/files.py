"""Files as streams of bytes or text: on disk, compressed, or inside an archive."""

import bz2
import gzip
import io
import lzma
import shutil
import tarfile
import tempfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from functools import cached_property, partial
from pathlib import Path, PurePosixPath
from typing import IO, Any

import chardet

from chartgraph.errors import ChartgraphError
from chartgraph.loaders.limits import MAX_LINE_CHARACTERS, MAX_UNPACKED_BYTES, MAX_UNPACKED_RATIO

DECOMPRESSORS: dict[str, Callable[..., Any]] = {
    ".gz": gzip.open,
    ".bz2": bz2.open,
    ".xz": lzma.open,
}
DAMAGE = (EOFError, zlib.error, lzma.LZMAError, zipfile.BadZipFile, tarfile.TarError)
BLOCK = 1 << 17

# Among more encodings than these, a few accents in English text are too little to go by.
ENCODINGS = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252")
ENCODING_SAMPLE_BYTES = 16_000_000


@dataclass
class File:
    """One file's content, which can be read from the start any number of times."""

    name: str  # for messages
    path: PurePosixPath  # within the folder or archive that the user named
    open_packed: Callable[[], IO[bytes]]
    allowance: int  # the bytes that it may unpack to
    given_encoding: str | None = None

    @cached_property
    def _unpacked_path(self) -> PurePosixPath:
        compressed = self.path.suffix.lower() in DECOMPRESSORS
        return self.path.with_suffix("") if compressed else self.path

    @property
    def suffix(self) -> str:
        return self._unpacked_path.suffix.lower()

    @property
    def stem(self) -> str:
        return self._unpacked_path.stem

    @contextmanager
    def binary(self) -> Iterator[IO[bytes]]:
        decompress = DECOMPRESSORS.get(self.path.suffix.lower())
        with _explained(self.name), self.open_packed() as packed:
            if decompress is None:
                yield packed
                return
            # Unpacking is far quicker than parsing, so look for a bomb before a row is read.
            ahead = _Limited(decompress(packed), self)
            while ahead.read(64 * BLOCK) and ahead.count > MAX_UNPACKED_RATIO * packed.tell():
                pass
            packed.seek(0)
            yield io.BufferedReader(_Limited(decompress(packed), self), BLOCK)

    @contextmanager
    def seekable(self) -> Iterator[IO[bytes]]:
        with self.binary() as stream:
            if stream.seekable():
                yield stream
                return
            with tempfile.TemporaryFile() as copy:
                shutil.copyfileobj(stream, copy)
                copy.seek(0)
                yield copy

    @cached_property
    def encoding(self) -> str:
        if self.given_encoding:
            return self.given_encoding
        with self.binary() as stream:
            sample = stream.read(ENCODING_SAMPLE_BYTES + 1)  # one more shows that it is cut
        found = chardet.detect(sample, max_bytes=ENCODING_SAMPLE_BYTES, include_encodings=ENCODINGS)
        return "utf-8" if found["encoding"] in ("ascii", None) else str(found["encoding"])

    @contextmanager
    def text(self) -> Iterator[IO[str]]:
        """The content as text, with its line ends as they are."""
        try:
            with self.binary() as stream:
                yield io.TextIOWrapper(stream, encoding=self.encoding, newline="")
        except UnicodeError as error:
            raise ChartgraphError(
                f"{self.name} is not {self.encoding} text throughout. Save it as UTF-8, "
                "or name its encoding, as in --encoding cp1252 for a file from Windows."
            ) from error

    @contextmanager
    def lines(self) -> Iterator[Iterator[str]]:
        with self.text() as text:
            yield iter(partial(text.readline, MAX_LINE_CHARACTERS), "")

    def encoding_remarks(self) -> list[str]:
        """What to tell the user if the encoding is a guess."""
        if self.given_encoding or self.encoding != "Windows-1252":
            return []
        return [
            f"{self.name} is not UTF-8, and was read as Windows-1252 (Western European). "
            "If it has another encoding, name that with --encoding."
        ]

    def start(self) -> str:
        """The first of the text, by which formats are told apart."""
        with self.text() as text:
            return text.read(BLOCK)

    def check_unpacked(self, size: int) -> None:
        if size > self.allowance:
            raise ChartgraphError(
                f"{self.name} unpacks to more than the limit: {MAX_UNPACKED_BYTES // 10**6} MB, or "
                f"{MAX_UNPACKED_RATIO} times its size. If you trust it, unpack it and load that."
            )


class _Limited(io.RawIOBase):
    """A decompressed stream that stops at the file's allowance."""

    def __init__(self, stream: io.BufferedIOBase, file: File) -> None:
        self.stream, self.file, self.count = stream, file, 0

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        size = self.stream.readinto(buffer)
        self.count += size
        self.file.check_unpacked(self.count)
        return size


@contextmanager
def _explained(name: str) -> Iterator[None]:
    try:
        yield
    except (*DAMAGE, OSError) as error:
        if isinstance(error, OSError) and error.strerror:
            raise ChartgraphError(f"Cannot read {name}: {error.strerror}.") from error
        raise ChartgraphError(
            f"{name} is cut short or damaged, and cannot be unpacked. Copy or export it again."
        ) from error


def file_at(path: Path, encoding: str | None = None, within: Path | None = None) -> File:
    if not path.exists():
        raise ChartgraphError(f"{path} does not exist. Check the name and the folder.")
    if not path.is_file():
        raise ChartgraphError(f"{path} is not a file. Name a file that is saved on disk.")
    allowance = max(MAX_UNPACKED_BYTES, MAX_UNPACKED_RATIO * path.stat().st_size)
    inner = PurePosixPath(path.relative_to(within or path.parent).as_posix())
    return File(str(path), inner, lambda: path.open("rb"), allowance, encoding)


@contextmanager
def files_at(path: Path, encoding: str | None = None) -> Iterator[list[File]]:
    """The file at a path, or those in the folder or archive there, less hidden ones."""
    if path.is_dir():
        paths = [each for each in sorted(path.rglob("*")) if each.is_file()]
        found = [file_at(each, encoding, path) for each in paths]
    else:
        found = [file_at(path, encoding)]
    with ExitStack() as stack:
        files = [
            member
            for file in found
            if not (path.is_dir() and _is_hidden(file.path))
            for member in _members(file, stack)
        ]
        if not files:
            raise ChartgraphError(f"{path} holds no files.")
        yield files


def _is_hidden(path: PurePosixPath) -> bool:
    """Whether an operating system or Office left the file, not the user."""
    return path.name.lower() in ("thumbs.db", "desktop.ini") or any(
        part.startswith((".", "~$", "__MACOSX")) for part in path.parts
    )


def _members(file: File, stack: ExitStack) -> list[File]:
    if file.path.suffix.lower() == ".tgz":
        file.path = file.path.with_suffix(".tar.gz")
    if file.suffix not in (".zip", ".tar"):
        return [file]
    with _explained(file.name):
        entries = _entries(file, stack.enter_context(file.seekable()))
    total = sum(size for _, size, _ in entries)
    file.check_unpacked(total)
    entries = [entry for entry in entries if not _is_hidden(PurePosixPath(entry[0]))]
    # An archive of one folder stands for that folder, so that its notes get the same ids.
    tops = {name.partition("/")[0] + "/" for name, _, _ in entries}
    top = tops.pop() if len(tops) == 1 else ""
    return [
        File(
            f"{file.name}/{name}",
            file.path.parent / name.removeprefix(top),
            opener,
            file.allowance * size // max(total, 1),
            file.given_encoding,
        )
        for name, size, opener in sorted(entries, key=lambda entry: entry[0])
    ]


def _entries(file: File, stream: IO[bytes]) -> list[tuple[str, int, Callable[[], Any]]]:
    """Each member's name, size and opener. Nothing is ever extracted under its own name."""
    if file.suffix == ".tar":
        tar = tarfile.TarFile(fileobj=stream)
        return [(m.name, m.size, partial(tar.extractfile, m)) for m in tar if m.isfile()]
    archive = zipfile.ZipFile(stream)
    members = [member for member in archive.infolist() if not member.is_dir()]
    readable = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED, zipfile.ZIP_BZIP2, zipfile.ZIP_LZMA)
    if any(member.flag_bits & 1 or member.compress_type not in readable for member in members):
        raise ChartgraphError(
            f"{file.name} has a password or an unusual compression. Unpack it and load that."
        )
    return [(m.filename, m.file_size, partial(archive.open, m)) for m in members]
