"""Who has a code or a concept, and since when."""

from functools import cached_property
from typing import Any

import pandas as pd

from chartgraph.analytics.cohort.codes import CodeRange, is_plainly_codes, parse_codes
from chartgraph.api.attributes import dates_by_id
from chartgraph.api.names import concept_wording
from chartgraph.cypher.graph import Graph
from chartgraph.errors import ChartgraphError

CodeKey = dict[str, str]


class Criteria:
    """Each look-up gives patients' first dates by id, with NaT for those who have it undated."""

    def __init__(self, graph: Graph) -> None:
        self._graph = graph
        self.matched: list[dict[str, Any]] = []
        self.warnings: list[str] = []

    def with_codes(self, criterion: str, text: str) -> pd.Series:
        return self._first_dates(criterion, parse_codes(text), [])

    def with_codes_or_names(self, criterion: str, text: str) -> pd.Series:
        ranges, names = [], []
        for item in [text] if self._is_name(text) else filter(str.strip, text.split(",")):
            if self._is_name(item) or not _looks_coded(item):
                names.append(concept_wording(self._graph, item))
            else:
                ranges += parse_codes(item)
        return self._first_dates(criterion, ranges, names)

    def _is_name(self, text: str) -> bool:
        name = " ".join(text.lower().split())
        named = self._graph.read("query/concepts_named", name=name)
        return bool(named) and not is_plainly_codes(text)

    def _first_dates(self, criterion: str, ranges: list[CodeRange], names: list[str]) -> pd.Series:
        codes = [code for each in ranges for code in self._codes_in(each)]
        codes += [c for name in names for c in self._graph.read("study/codes_meaning", name=name)]
        coded = self._graph.frame("study/coded", codes=codes)
        counts = coded.fillna({"name": ""}).groupby(["system", "code", "name"]).id.nunique()
        self.matched += (
            counts.reset_index(name="patients").assign(criterion=criterion).to_dict("records")
        )
        recorded = dates_by_id(coded)
        if not names:
            return recorded
        mentions = [self._graph.frame("study/mentioned", name=name) for name in names]
        mentioned = dates_by_id(pd.concat(mentions))
        # Notes speak of a treatment while it is being planned, so a record of it comes first.
        everyone = recorded.index.union(mentioned.index)
        return recorded.reindex(everyone).fillna(mentioned.reindex(everyone))

    def _codes_in(self, wanted: CodeRange) -> list[CodeKey]:
        found = [code for code in self._codes if wanted.holds(code["system"], code["code"])]
        systems = sorted({code["system"] for code in found})
        if len(systems) > 1:
            choices = " or ".join(f"{system}:{wanted.text}" for system in systems)
            raise ChartgraphError(f"{wanted.text} is a code in several systems. Write {choices}.")
        if not found:
            present = ", ".join(sorted({code["system"] for code in self._codes}))
            hint = f"The code systems here: {present}." if present else "No codes are loaded."
            self.warnings.append(f"No patient has a code in {wanted.text}. {hint}")
        return found

    @cached_property
    def _codes(self) -> list[CodeKey]:
        return self._graph.read("study/codes")


def _looks_coded(text: str) -> bool:
    """Names such as "type 2 diabetes" and "5-FU" hold digits too, but also words."""
    words = text.replace("-", " ").split()
    return is_plainly_codes(text) or all(any(map(str.isdigit, word)) for word in words)
