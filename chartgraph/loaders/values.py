"""Single cells: ids, numbers, sex, and the marks that mean "missing"."""

import re
import unicodedata

# Only where a number, a date or a link is expected: in text, "NA" stays as typed.
MISSING = frozenset(
    {"", "na", "n/a", "#n/a", "<na>", "nan", "nat", "null", "none", "\\n", ".", "-", "?", "unknown"}
    | {"#value!", "#div/0!", "#ref!", "#num!", "#name?", "#null!", "0000-00-00"}
    | {"0000-00-00 00:00:00"}
)
# What databases and spreadsheets write for an empty cell. Nobody types these, even as text.
NULLS = frozenset({"", "NULL", "\\N", "#N/A"})
SEXES = {"f": "F", "female": "F", "woman": "F", "m": "M", "male": "M", "man": "M"}
YES = frozenset({"yes", "y", "true", "t", "1"})
NO = frozenset({"no", "n", "false", "f", "0"})

# No leading zero, as in 007, and no more digits than a float holds. 1,234 could be either
# a thousand or one, so it is no number.
_NUMBER = re.compile(r"-?((0|[1-9]\d{0,14})(\.\d+|,\d{1,2})?|\.\d+)([eE][-+]?\d{1,2})?")
_GROUPED = re.compile(
    r"-?[1-9]\d{0,2}(?P<mark>[,. '])\d{3}((?P=mark)\d{3})*(?P<decimals>(?!(?P=mark))[.,]\d+)?"
)
_ROUNDED_ID = re.compile(r"\d[.,]\d+[Ee]\+\d\d")
_ROUND_ID = re.compile(r"[1-9](\.\d{1,3})?e\+(0[5-9]|1[0-4])")  # R writes 100000 as 1e+05
_UNSEEN = " \N{ZERO WIDTH SPACE}\N{BYTE ORDER MARK}"


class BadCellError(Exception):
    """A cell that cannot be read. The reader adds the file and the row."""


def tidy(cell: str) -> str:
    """A label without the differences that nobody sees."""
    if cell.isascii():
        return cell.strip(" \t\r\n\0")
    return unicodedata.normalize("NFC", cell).replace("\xa0", " ").strip().strip(_UNSEEN)


def unguarded(cell: str) -> str:
    """007 from ="007", as exports write it to keep a spreadsheet from dropping the zeros."""
    return cell[2:-1] if cell.startswith('="') and cell.endswith('"') else cell


def keyword(cell: str) -> str:
    return unicodedata.normalize("NFKC", cell).strip().lower().rstrip(".")


def is_missing(cell: str) -> bool:
    return cell.lower() in MISSING


def parse_id(cell: str) -> str:
    cell = unguarded(cell)
    if cell.endswith(".0") and cell[:-2].isdigit():
        return cell[:-2]  # a column of whole numbers that went through floats
    if "+" in cell and _ROUND_ID.fullmatch(cell):
        return f"{float(cell):.0f}"
    if "+" in cell and _ROUNDED_ID.fullmatch(cell):
        raise BadCellError(
            f"the id {cell} has been rounded by a spreadsheet. Export the column as text."
        )
    return "" if cell in NULLS else cell


def parse_number(cell: str) -> float | None:
    cell = unicodedata.normalize("NFKC", cell).replace("\N{MINUS SIGN}", "-")
    if grouped := _GROUPED.fullmatch(cell):
        if not (grouped["decimals"] or grouped["mark"] in " '" or cell.count(grouped["mark"]) > 1):
            return float(cell) if grouped["mark"] == "." else None
        cell = cell.replace(grouped["mark"], "")
    return float(cell.replace(",", ".")) if _NUMBER.fullmatch(cell) else None


def parse_flag(cell: str) -> bool | None:
    if (number := parse_number(cell)) in (0, 1):
        return bool(number)
    word = keyword(cell)
    return True if word in YES else False if word in NO else None


def parse_sex(cell: str) -> str | None:
    return SEXES.get(keyword(cell), parse_category(cell))


def parse_category(cell: str) -> str | None:
    """A group to compare. "Unknown" and "None" are answers; NA is the lack of one."""
    return None if is_missing(cell) and cell.lower() not in ("unknown", "none") else cell


def whole_if_possible(number: float) -> int | float:
    return int(number) if number.is_integer() and abs(number) < 2**53 else number
