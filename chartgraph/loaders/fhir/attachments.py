"""The text of a document's attachments. Nothing is ever downloaded."""

import base64
import re
from collections.abc import Sequence
from email.message import Message
from html.parser import HTMLParser

from chartgraph.loaders.json_files import Json
from chartgraph.loaders.rows import LeaveOutError
from chartgraph.loaders.values import BadCellError

# Several attachments are one note in several forms. These can be read, the best first.
FORMS = (
    *("text/plain", "text/markdown", "text/html", "application/xhtml+xml", "application/xhtml"),
    *("text/rtf", "application/rtf"),
)


def attached_text(attachments: Sequence[Json]) -> str:
    included = [attachment for attachment in attachments if attachment.get("data")]
    if not included:
        linked = any(attachment.get("url") for attachment in attachments)
        raise LeaveOutError("its text is only linked to, by URL" if linked else "no text")
    forms = [_content_type(attachment).get_content_type() for attachment in included]
    best = next((form for form in FORMS if form in forms), None)
    if best is None:
        raise LeaveOutError(f"its attachment is {forms[0][:60]}, not text")
    # Different attachments in one form are the parts of the note.
    parts = (_text(each, best) for each, form in zip(included, forms, strict=True) if form == best)
    return "\n\n".join(dict.fromkeys(parts))


def _content_type(attachment: Json) -> Message:
    header = Message()
    header["Content-Type"] = attachment.get("contentType", "text/plain")
    return header


def _text(attachment: Json, form: str) -> str:
    charset = _content_type(attachment).get_content_charset("utf-8")
    try:
        data = "".join(attachment["data"].split())
        text = base64.b64decode(data, validate=True).decode(charset)
    except (ValueError, LookupError):
        raise BadCellError(
            f"the attachment is not base64 of {charset[:30]} text. "
            "Mend its data, or the charset in its contentType."
        ) from None
    if "html" in form:
        return _PageText.of(text)
    if "rtf" in form:
        from striprtf.striprtf import rtf_to_text

        return rtf_to_text(text, errors="replace")
    return text


class _PageText(HTMLParser):
    """What a page shows, with a line break between blocks so that sentences stay apart."""

    BLOCK = re.compile(r"p|br|div|li|tr|h\d|table|[uod]l|d[dt]|section|pre|hr|blockquote")
    HIDDEN = ("script", "style", "title")

    def __init__(self) -> None:
        super().__init__()
        self.pieces: list[str] = []
        self.inside: set[str] = set()

    @classmethod
    def of(cls, page: str) -> str:
        parser = cls()
        parser.feed(page)
        parser.close()
        lines = (line.strip() for line in "".join(parser.pieces).split("\n"))
        return re.sub(r"\n{3,}", "\n\n", "\n".join(lines)).strip()

    def handle_starttag(self, tag: str, attrs: object) -> None:
        self.inside.add(tag)
        self._separate(tag)

    def handle_endtag(self, tag: str) -> None:
        self.inside.discard(tag)
        if tag != "br":
            self._separate(tag)

    def handle_data(self, data: str) -> None:
        if self.inside.isdisjoint(self.HIDDEN):
            self.pieces.append(data if "pre" in self.inside else re.sub(r"\s+", " ", data))

    def _separate(self, tag: str) -> None:
        self.pieces.append(
            "\n" if self.BLOCK.fullmatch(tag) else " " if tag in ("td", "th") else ""
        )
