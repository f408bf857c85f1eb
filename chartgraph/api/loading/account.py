"""What became of every row that a load read."""

from collections import Counter, defaultdict

from chartgraph.cypher.graph import Table

TABLES = ("patients", "encounters", "codes", "notes", "mentions")
_OUTCOMES = ("added", "unchanged", "replaced")


class Account:
    """Rows read are counted apart from their outcomes, so that a lost row would show."""

    def __init__(self) -> None:
        self.read: Counter[str] = Counter()
        self._outcomes: Counter[tuple[str, str]] = Counter()
        self._reasons: defaultdict[str, Counter[str]] = defaultdict(Counter)

    def count(self, table: str, outcome: str, rows: int = 1) -> None:
        self._outcomes[table, outcome] += rows

    def leave_out(self, table: str, reason: str, rows: int = 1) -> None:
        self._reasons[table][reason] += rows

    def table(self) -> Table:
        rows = [
            (
                table,
                self.read[table],
                *(self._outcomes[table, outcome] for outcome in _OUTCOMES),
                self._reasons[table].total(),
                self.reasons(table),
            )
            for table in TABLES
            if self.read[table]
        ]
        return Table(("table", "read", *_OUTCOMES, "left_out", "reasons"), rows)

    def reasons(self, table: str) -> str:
        return "; ".join(f"{why}: {rows}" for why, rows in self._reasons[table].most_common())
