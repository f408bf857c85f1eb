"""What a study asks for, as the user typed it."""

import shlex
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass, fields
from typing import Any, Self

from chartgraph.analytics.cohort.codes import parse_codes
from chartgraph.analytics.cohort.conditions import (
    Condition,
    is_condition,
    parse_condition,
    parse_date,
    parse_days,
)
from chartgraph.errors import ChartgraphError

_OPTIONS = {
    "codes": "--codes", "concepts": "--concept", "exclude": "--exclude", "index": "--index",
    "note_types": "--note-type", "date_from": "--from", "date_to": "--to", "days": "--days",
    "where": "--where", "flags": "--flag",
}  # fmt: skip


@dataclass(frozen=True)
class Definition:
    """A patient must meet every entry of `codes`, `concepts` and `where`, and none of `exclude`."""

    codes: Sequence[str] = ()
    concepts: Sequence[str] = ()
    exclude: Sequence[str] = ()
    index: str | None = None
    note_types: Sequence[str] = ()
    date_from: str | None = None
    date_to: str | None = None
    days: str | None = None
    where: Sequence[str] = ()
    flags: Sequence[str] = ()  # NAME=CODES_OR_NAME
    symptoms: Sequence[str] = ()
    counts_as: Sequence[str] = ()  # for each of `symptoms`, the one that it is counted under

    @classmethod
    def from_properties(cls, properties: Mapping[str, Any]) -> Self:
        return cls(**{f.name: properties[f.name] for f in fields(cls) if f.name in properties})

    def properties(self) -> dict[str, Any]:
        return {name: value for name, value in asdict(self).items() if value}

    def options(self) -> str:
        """The definition as a command line would give it."""
        words = [word for pair in self._given() for word in pair]
        listed = f" with {len(self.symptoms)} chosen symptoms" if self.symptoms else ""
        return (shlex.join(words) + listed).strip()

    def conditions(self) -> list[tuple[Condition, bool]]:
        """Each condition, and whether it is to be met rather than excluded."""
        wanted = [(parse_condition(text), True) for text in self.where]
        return wanted + [(parse_condition(t), False) for t in self.exclude if is_condition(t)]

    def flag_criteria(self) -> dict[str, str]:
        criteria = {}
        for flag in self.flags:
            name, _, criterion = (part.strip() for part in flag.partition("="))
            if not name or not criterion:
                raise ChartgraphError("Write --flag as NAME=CODES_OR_NAME, like diabetes=E11.")
            if name in criteria:
                raise ChartgraphError(f"The flag {name} is given twice. Join its codes by commas.")
            criteria[name] = criterion
        return criteria

    def check(self) -> None:
        """Refuse what is wrong whatever the data."""
        if blank := [option for option, value in self._given() if not value.strip(", ")]:
            raise ChartgraphError(f"{blank[0]} is empty. Give it a value, or leave it out.")
        for codes in self.codes:
            parse_codes(codes)
        self.conditions()
        self.flag_criteria()
        if self.days:
            parse_days(self.days)
            if not self.index:
                raise ChartgraphError("--days counts from an index date. Name one with --index.")
        dates = [parse_date(text) for text in (self.date_from, self.date_to) if text]
        if dates != sorted(dates):
            raise ChartgraphError("--from is later than --to. Swap them.")

    def _given(self) -> Iterator[tuple[str, str]]:
        for name, option in _OPTIONS.items():
            given = getattr(self, name)
            for value in [given] if isinstance(given, str) else given or ():
                yield option, value
