"""Cut a page of notes into words and sentences at once, as arrays."""

import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pyarrow as pa

STOP = b"."
PAUSES = (b",", b":")
# A line this long that runs on in lower case was wrapped by a program, not ended by its writer.
WRAPPED_LINE = 50


class Tokens(NamedTuple):
    """Lower-case words, pauses and stops. Every text ends with a stop."""

    distinct: list[bytes]
    codes: np.ndarray  # for each token, its place in `distinct`
    starts: np.ndarray  # characters from the start of the page
    text_starts: np.ndarray


class _OneByte(dict[int, int]):
    """Gives every character one byte, so that offsets still count characters."""

    def __missing__(self, point: int) -> int:
        plain = unicodedata.normalize("NFKD", chr(point))[0].lower()[0]
        if plain.isascii():
            self[point] = point if point < 128 else ord(plain)
        else:
            self[point] = 128 + ord(plain) % 128 if plain.isalpha() else ord(" ")
        return self[point]


_ONE_BYTE = _OneByte({ord("\N{BULLET}"): ord(";")})


def _among(characters: bytes) -> np.ndarray:
    return np.isin(np.arange(256), list(characters))


_LOWER = _among(b"abcdefghijklmnopqrstuvwxyz" + bytes(range(128, 256)))
_LOWER_OR_DIGIT = _LOWER | _among(b"0123456789")
# Words in lower case, every stop as a full stop, and all else as a space.
_PLAIN = bytes(
    ord(chr(byte).lower()) if chr(byte).isascii() and chr(byte).isalnum()
    else byte if byte >= 128 or byte in b",:"
    else ord(STOP) if byte in b".;!?\n"
    else ord(" ")
    for byte in range(256)
)  # fmt: skip


def tokenise(texts: Sequence[str]) -> Tokens:
    one_byte = (text if text.isascii() else text.translate(_ONE_BYTE) for text in texts)
    written = "".join(f"{text} ; " for text in one_byte).encode("latin-1")
    plain = np.frombuffer(bytearray(written.translate(_PLAIN)), np.uint8)
    lengths = np.array([len(text) + len(" ; ") for text in texts], np.int64)
    text_starts = np.cumsum(lengths) - lengths
    plain[_false_stops(np.frombuffer(written, np.uint8), text_starts)] = ord(" ")

    kept = plain != ord(" ")
    in_word = (plain >= ord("0")) & (plain != ord(":"))
    begins = kept.copy()
    begins[1:] &= ~(in_word[1:] & in_word[:-1])
    letters = plain[kept]
    offsets = np.append(np.flatnonzero(begins[kept]), len(letters)).astype(np.int64)
    buffers = [None, pa.py_buffer(offsets), pa.py_buffer(letters)]
    words = pa.Array.from_buffers(pa.large_binary(), len(offsets) - 1, buffers).dictionary_encode()
    return Tokens(
        distinct=words.dictionary.to_pylist(),
        codes=words.indices.to_numpy(),
        starts=np.flatnonzero(begins),
        text_starts=text_starts,
    )


def _false_stops(written: np.ndarray, text_starts: np.ndarray) -> np.ndarray:
    """Where a full stop or a line end closes no sentence: 38.5, p.o, a wrapped line."""
    points = np.flatnonzero(written == ord("."))
    line_ends = np.flatnonzero(written == ord("\n"))
    line_starts = np.union1d(text_starts, line_ends + 1)
    widths = line_ends - line_starts[np.searchsorted(line_starts, line_ends, "right") - 1]
    # A carriage return does not count, or a file saved on Windows would be read differently.
    widths -= written[line_ends - 1] == ord("\r")
    wrapped = (widths >= WRAPPED_LINE) & _LOWER[written[line_ends + 1]]
    return np.concatenate([points[_LOWER_OR_DIGIT[written[points + 1]]], line_ends[wrapped]])
