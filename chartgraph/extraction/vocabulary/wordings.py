"""Wordings as the data files write them, and when two count as the same."""

import csv
import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path

DATA = Path(__file__).parent / "data"

_CHOICE = re.compile(r"\{([^{}]*)\}")
_OF = re.compile(r"^(.+) (?:of|in) (?:the )?(.+)")
_POSSESSIVE = re.compile(r"['\u2019]s\b")
_WORD = re.compile(r"[^\W_]+")
# Its "s" comes first, so that the search can skip from one to the next.
_PLURAL = re.compile(r"s\b(?<=[a-z]{2}[^su\W]s)")


@cache
def key_of(text: str) -> str:
    """What is left without case, punctuation, plurals and possessives."""
    text = _PLURAL.sub("", text.lower())
    if not text.replace(" ", "").isalnum():
        text = " ".join(_WORD.findall(_POSSESSIVE.sub("", text)))
    return " ".join(text.split())


def turned(name: str) -> str:
    """Say "osteoarthritis of the knee" as "knee osteoarthritis"."""
    return _OF.sub(r"\2 \1", name) if " of " in name or " in " in name else name


def slug_of(name: str) -> str:
    return "_".join(_WORD.findall(name.lower().replace("'s", "")))


def spelt_out(pattern: str) -> list[str]:
    """Braces hold choices: "{sore,painful} {,left} knee" is four wordings."""
    if not (choice := _CHOICE.search(pattern)):
        return [" ".join(pattern.split())]
    before, after = pattern[: choice.start()], pattern[choice.end() :]
    return [text for word in choice[1].split(",") for text in spelt_out(before + word + after)]


def data_rows(name: str) -> Iterator[dict[str, str]]:
    with (DATA / name).open(encoding="utf-8") as file:
        yield from csv.DictReader(file, delimiter="\t", restval="")


def data_list(name: str) -> list[str]:
    """The wordings in a text file, whose lines may hold several."""
    lines = (DATA / name).read_text(encoding="utf-8").splitlines()
    return [text for line in lines if not line.startswith("#") for text in wordings_in(line)]


def items_in(cell: str) -> tuple[str, ...]:
    return tuple(filter(None, map(str.strip, cell.split(";"))))


def wordings_in(cell: str) -> list[str]:
    return [text for pattern in items_in(cell) for text in spelt_out(pattern)]
