"""Show a mention in its sentence."""

import re

_REACH = 300  # characters either side, for text with no punctuation
_SENTENCE_END = re.compile(
    r"""
    (?<!\bDr)(?<!\bMr)(?<!\bMs)(?<!\bMrs)(?<!\bvs)[.!?]\s+(?![a-z\s])  # a full stop
    | (?<=[a-z]{4}\.)\s+
    | \n\s*\n
    | (?<![,\r])\r?\n(?![ \t]*[a-z(])  # a line end, unless the sentence was only wrapped
    """,
    re.VERBOSE,
)


def sentence_around(text: str, start: int, end: int) -> tuple[int, int]:
    """The offsets of the sentence that holds `text[start:end]`."""
    first, after = max(start - _REACH, 0), min(end + _REACH, len(text))
    for boundary in _SENTENCE_END.finditer(text, first, after):
        if boundary.end() <= start:
            first = boundary.end()
        elif boundary.start() >= end:
            after = boundary.end()
            break
    return start - len(text[first:start].lstrip()), end + len(text[end:after].rstrip())
