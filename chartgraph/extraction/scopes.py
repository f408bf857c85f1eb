"""Read one sentence from left to right, and decide which cues reach which mentions."""

from chartgraph.extraction import lexicon as lx
from chartgraph.extraction.rulebook import PRECEDENCE, Rule

_RANK = {status: rank for rank, status in enumerate(PRECEDENCE)}
_CLAUSE_STEP, _LIST_STEP = 18, 4  # tokens that a scope may pass between two mentions
_LIST_AHEAD = 14  # tokens within which an "or" shows that a list goes on
_FAR = 1 << 60
_COMMA, _OR, _SLASH, _COLON = map(chr, (lx.COMMA, lx.OR, lx.SLASH, lx.COLON))

# A cue or a mention: its rule (None for a mention), its number, its first token, the token after
# its last, and how many commas, "and"s and "or"s precede its first and its last token.
Event = tuple[Rule | None, int, int, int, int, int]
Verdict = tuple[str, int]  # a status, and the number of the cue that gave it
NO_CUE = -1


class Scope:
    """A cue that is waiting for the mentions after it."""

    __slots__ = ("cue", "inherited", "item", "kind", "limit", "rule", "used")

    def __init__(self, rule: Rule, cue: int, limit: int = _FAR, item: int = 0) -> None:
        self.rule, self.cue, self.limit, self.item = rule, cue, limit, item
        self.kind = rule.only
        self.used = False
        self.inherited = limit == _FAR  # from a heading, or the line that introduces a list

    def takes(self, position: int, item: int, kind: str) -> bool:
        if position > self.limit or (self.kind and self.kind != kind):
            return False
        if self.inherited:
            return True
        reach = self.rule.reach
        if reach != "clause" and (item == self.item) == self.used:
            return False  # the first mention shares the cue's item, and each later one is new
        step = _CLAUSE_STEP if reach == "clause" else -1 if reach == "next" else _LIST_STEP
        self.limit, self.item, self.used = position + 1 + step, item, True
        if self.rule.status in ("absent", "historical", "possible"):
            self.kind = kind  # "no nausea on cisplatin" says nothing against cisplatin
        return True


class Reader:
    def __init__(self, symbols: str, kinds: list[str], chronic: list[bool], singular: str) -> None:
        """`kinds` and `chronic` are by mention; `singular` holds the symbols of "is" and "has"."""
        self._symbols, self._kinds, self._chronic = symbols, kinds, chronic
        self._singular = frozenset(singular)
        self.scopes: list[Scope] = []
        self._seen: list[tuple[int, int, dict[str, int]]] = []  # mention, position, cue by status
        self._open = 0  # mentions before this one are behind a cue that ended a clause
        self._end = 0
        self._informant = False

    def read(self, events: list[Event], scopes: list[Scope], end: int) -> list[tuple[int, Verdict]]:
        """The verdict on each mention that a cue reaches. `scopes` are open at the start."""
        self.scopes, self._end, self._open, self._informant = scopes, end, 0, False
        seen = self._seen = []
        shield: Scope | None = None
        for rule, number, first, after, item, last_item in events:
            if rule is None:
                hiding = (
                    shield if shield and shield.takes(first, item, self._kinds[number]) else None
                )
                seen.append((number, first, self._reaching(number, first, item, hiding)))
            elif rule.when and not self._holds(rule.when, after):
                continue
            elif rule.hides:
                shield = Scope(rule, number, after + rule.gap, last_item)
            else:
                shield = None
                self._apply(rule, number, first, after, last_item)
        return [(number, min(cues.items(), key=_rank)) for number, _, cues in seen if cues]

    def _reaching(
        self, number: int, position: int, item: int, shield: Scope | None
    ) -> dict[str, int]:
        cues = {}
        for scope in self.scopes:
            rule = scope.rule
            if shield and rule.status in shield.rule.hides and not scope.inherited:
                continue
            if scope.takes(position, item, self._kinds[number]) and not (
                rule.spares_chronic and self._chronic[number]
            ):
                cues[rule.status] = scope.cue
        return cues

    def _holds(self, condition: str, after: int) -> bool:
        if condition == "after a mention":
            return any(scope.used for scope in self.scopes)
        if condition == "outside a list":
            return _OR not in self._symbols[after : min(after + _LIST_AHEAD, self._end)]
        return self._informant

    def _apply(self, rule: Rule, cue: int, first: int, after: int, item: int) -> None:
        reach = rule.reach
        if reach == "mark":
            reach = "previous" if self._marks_previous(first, after) else "list"
        if reach in ("previous", "previous list"):
            self._reach_back(rule, cue, first, reach == "previous list")
        elif rule.ends and not rule.status:
            self._open = len(self._seen)
        if self.scopes:
            self.scopes = [scope for scope in self.scopes if _survives(scope, rule, first)]
        if reach in ("clause", "list", "next"):
            self.scopes.append(Scope(rule, cue, after + rule.gap, item))
        self._informant |= rule.name == "informant"

    def _marks_previous(self, first: int, after: int) -> bool:
        """Whether a box or sign belongs to the mention before it, as in "fever (-) cough (+)"."""
        if not self._seen or self._symbols[self._seen[-1][1] + 1 : first] not in ("", _COLON):
            return False
        at_end = after >= self._end - 1 or self._symbols[after] == _COMMA
        return at_end or not any(scope.rule.reach == "mark" and scope.used for scope in self.scopes)

    def _reach_back(self, rule: Rule, cue: int, first: int, whole_list: bool) -> None:
        edge, gap, joined = first, rule.gap, False
        for index in range(len(self._seen) - 1, self._open - 1, -1):
            number, position, cues = self._seen[index]
            between = self._symbols[position + 1 : min(edge, position + gap + 2)]
            if len(between) > gap or (rule.only and rule.only != self._kinds[number]):
                return
            if edge == first:
                # "chest pain and MI was ruled out" speaks of one thing.
                whole_list = whole_list and self._singular.isdisjoint(
                    between + self._symbols[first]
                )
            elif between != _SLASH and not whole_list:
                return
            if _COMMA in between and not (joined or (edge != first and len(between) > 1)):
                return  # only "a, b and c" is a list; "cough, nausea resolved" is not
            joined = joined or (edge != first and between != _COMMA)
            for status in rule.ends:
                cues.pop(status, None)
            if not (rule.spares_chronic and self._chronic[number]):
                cues[rule.status] = cue
            edge, gap = position, 2
        self._open = len(self._seen) if rule.reach == "mark" else self._open


def _survives(scope: Scope, rule: Rule, position: int) -> bool:
    if scope.rule.status not in rule.ends:
        # A newer cue of the same rule takes over, which also bounds the scopes in a long sentence.
        return scope.limit >= position and (scope.inherited or scope.rule is not rule)
    return scope.inherited and not (rule.ends_section or scope.rule.status == "absent")


def _rank(verdict: Verdict) -> int:
    return _RANK[verdict[0]]
