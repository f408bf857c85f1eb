"""Read one sentence from left to right, and decide which cues reach which mentions."""

from chartgraph.extraction import lexicon as lx
from chartgraph.extraction.rulebook import DRUGS, FINDINGS, PRECEDENCE, Rule

_RANK = {status: rank for rank, status in enumerate(PRECEDENCE)}
# The tokens that a scope may pass between two mentions.
_STEP = {"clause": 18, "list": 4, "mark": 4, "next": -1}
_LIST_AHEAD = 14  # tokens within which an "or" shows that a list goes on
_JUST_AFTER = 2
_SAME_CLAUSE = 6
_FAR = 1 << 60
_ONE_KIND = frozenset(["absent", "historical", "possible"])
_COMMA, _OR, _SLASH, _COLON, _FINDING = map(chr, (lx.COMMA, lx.OR, lx.SLASH, lx.COLON, lx.FINDING))
_LAST_ITEM = "".join(map(chr, (lx.COMMA, lx.AND, lx.FINDING)))
_JOINERS = frozenset(map(chr, (lx.COMMA, lx.OR, lx.SLASH, lx.AND, lx.AMPERSAND)))

# A cue or a mention: its rule (None for a mention), its number, its first token, the token after
# its last, and its item, which counts the commas, "and"s and "or"s so far.
Event = tuple[Rule | None, int, int, int, int]
Verdict = tuple[str, int]  # a status, and the number of the cue that gave it


class Scope:
    """A cue that is waiting for the mentions after it."""

    __slots__ = ("cue", "inherited", "item", "kinds", "last", "limit", "rule", "start", "used")

    def __init__(self, rule: Rule, cue: int, start: int = _FAR, item: int = 0) -> None:
        self.rule, self.cue, self.start, self.item = rule, cue, start, item
        self.limit = start + rule.gap
        self.kinds = rule.kinds
        self.last = _FAR  # the position of the last mention that it reached
        self.used = False
        self.inherited = start == _FAR  # from a heading, or the line that introduces a list

    def takes(self, position: int, item: int, kind: int) -> bool:
        if position > self.limit or not self.kinds & kind:
            return False
        if self.inherited:
            return True
        rule = self.rule
        if (
            rule.reach != "clause"
            and (item == self.item) == self.used
            and position != self.last + 1
        ):
            return False  # the first mention shares the cue's item, and each later one is new
        self.limit = position + 1 + _STEP[rule.reach]
        self.last, self.item, self.used = position, item, True
        if rule.status in _ONE_KIND:
            # "No nausea on cisplatin" says nothing against cisplatin.
            self.kinds &= DRUGS if kind == DRUGS else FINDINGS
        return True

    def leads_list(self, end: int) -> bool:
        """Whether, in a line that ends at this token, the cue speaks of the list below."""
        if self.inherited or self.rule.reach == "next":
            return False
        return self.rule.status == "conditional" or end - self.start <= 8


class Reader:
    def __init__(self, symbols: str, kinds: list[int], chronic: list[bool], singular: str) -> None:
        """`kinds` and `chronic` are by mention; `singular` holds the symbols of "is" and "has"."""
        self._symbols, self._kinds, self._chronic = symbols, kinds, chronic
        self._singular = frozenset(singular)
        self.scopes: list[Scope] = []
        self._seen: list[tuple[int, int, dict[str, int]]] = []  # mention, position, cue by status
        self._open = 0  # the mentions before this one are in an earlier clause
        self._end = 0
        self._latest: dict[str, int] = {}  # where a cue of each group last ended
        self._marks_lead = False

    def read(self, events: list[Event], scopes: list[Scope], end: int) -> list[tuple[int, Verdict]]:
        """The verdict on each mention that a cue reaches. `scopes` are open at the start."""
        self.scopes, self._end, self._open = scopes, end, 0
        self._latest, self._marks_lead = {}, False
        seen = self._seen = []
        shield: Scope | None = None
        for rule, number, first, after, item in events:
            if rule is None:
                seen.append((number, first, self._reaching(number, first, item, shield)))
            elif rule.when and not self._holds(rule.when, first, after, item):
                continue
            elif rule.hides:
                shield = Scope(rule, number, after, item) if self.scopes else None
            else:
                shield = None
                also = rule.also
                if also and (not also.when or self._holds(also.when, first, after, item)):
                    self._apply(also, number, first, after, item)
                self._apply(rule, number, first, after, item)
        return [
            (number, cues.popitem() if len(cues) == 1 else min(cues.items(), key=_rank))
            for number, _, cues in seen
            if cues
        ]

    def _reaching(
        self, number: int, position: int, item: int, shield: Scope | None
    ) -> dict[str, int]:
        cues = {}
        kind = self._kinds[number]
        hidden = shield.rule.hides if shield and shield.takes(position, item, kind) else ()
        for scope in self.scopes:
            rule = scope.rule
            if (
                (rule.status in hidden or rule.name in hidden)
                and not scope.inherited
                and (scope.used or rule.reach == "clause")
            ):
                continue
            if scope.takes(position, item, kind) and not (
                rule.spares_chronic and self._chronic[number]
            ):
                cues[rule.status] = scope.cue
        return cues

    def _holds(self, condition: str, first: int, after: int, item: int) -> bool:
        if condition == "after a mention":
            return any(scope.used for scope in self.scopes)
        if condition == "outside a negation":
            return all(scope.rule.status != "absent" for scope in self.scopes)
        if condition == "on its own":  # the "c/o" of "no c/o nausea" affirms nothing
            last = self.scopes[-1] if self.scopes else None
            return not (
                last
                and not last.used
                and last.rule.status in ("absent", "possible", "conditional")
                and 0 <= first - last.start <= _JUST_AFTER
                and _COMMA not in self._symbols[last.start : after]
            )
        if condition == "outside a list":
            return self._outside_list(after)
        latest = self._latest.get(condition.rpartition(" ")[2], -_FAR)
        if condition.startswith("not just after"):
            return first - latest > _SAME_CLAUSE or not _JOINERS.isdisjoint(
                self._symbols[latest:first]
            )
        return first - latest <= _LIST_AHEAD

    def _outside_list(self, after: int) -> bool:
        ahead = self._symbols[after : min(after + _LIST_AHEAD, self._end)]
        return _OR not in ahead and _LAST_ITEM not in ahead

    def _opens_clause(self, first: int, after: int) -> bool:
        since = max(first - _JUST_AFTER, min(self.scopes[-1].start, first))
        return _COMMA in self._symbols[since:first] and self._outside_list(after)

    def _apply(self, rule: Rule, cue: int, first: int, after: int, item: int) -> None:
        reach = rule.reach
        if reach == "mark" and self._marks_previous(first, after):
            reach = "previous"
        if reach.startswith("previous"):
            if not self._reach_back(rule, cue, first):
                return
        elif not (rule.status or rule.ends.isdisjoint(PRECEDENCE)):
            self._open = len(self._seen)
        if self.scopes:
            ends = rule.ends
            if rule.ends_after_comma and self._opens_clause(first, after):
                ends = ends | rule.ends_after_comma
            self.scopes = [scope for scope in self.scopes if _survives(scope, rule, ends, first)]
        if reach in _STEP:
            self.scopes.append(Scope(rule, cue, after, item))
            self._marks_lead |= reach == "mark"
        self._latest[rule.name] = after

    def _marks_previous(self, first: int, after: int) -> bool:
        """Whether a box or sign belongs to the mention before it, as in "fever (-) cough (+)"."""
        if not self._seen or first - self._seen[-1][1] > 2:
            return False
        if self._symbols[self._seen[-1][1] + 1 : first] not in ("", _COLON):
            return False
        at_end = after >= self._end - 1 or self._symbols[after] == _COMMA
        leads_last_item = self._symbols[after : self._end - 1] == _FINDING
        return at_end or not (self._marks_lead or leads_last_item)

    def _reach_back(self, rule: Rule, cue: int, first: int) -> bool:
        """Give the status to the mentions that end just before the cue; say if there were any."""
        reached = self._list_before(rule, first)
        for number, _, cues in reached:
            for status, given_by in list(cues.items()):
                if status in rule.ends or (rule.ends_section and given_by < 0):
                    del cues[status]
            if not (rule.spares_chronic and self._chronic[number]):
                cues[rule.status] = cue
        return bool(reached)

    def _list_before(self, rule: Rule, first: int) -> list[tuple[int, int, dict[str, int]]]:
        recent = self._seen[max(self._open, len(self._seen) - _LIST_AHEAD) :]
        if rule.reach == "previous clause":
            near = (mention for mention in recent if first - mention[1] <= rule.gap)
            return [mention for mention in near if rule.kinds & self._kinds[mention[0]]]
        reached: list[tuple[int, int, dict[str, int]]] = []
        edge, gap, joined, whole_list = first, rule.gap, False, rule.reach == "previous list"
        for mention in reversed(recent):
            number, position, _ = mention
            if edge - position - 1 > gap or not rule.kinds & self._kinds[number]:
                break
            between = self._symbols[position + 1 : edge]
            if not reached:
                if _COMMA in between:
                    break
                # "chest pain and MI was ruled out" speaks of one thing.
                whole_list &= self._singular.isdisjoint(self._symbols[position + 1 : first + 1])
            elif between != _SLASH and not (whole_list and _joins(between, joined)):
                break
            joined = bool(reached)
            reached.append(mention)
            edge, gap = position, 2
        return reached


def _joins(between: str, in_list: bool) -> bool:
    """Only "a, b and c" is a list; "cough, nausea resolved" is not."""
    return between[:1] in _JOINERS and (in_list or between != _COMMA)


def _survives(scope: Scope, rule: Rule, ends: frozenset[str], position: int) -> bool:
    status = scope.rule.status
    if scope.inherited:
        return not (status in ends and (rule.ends_section or status == "absent"))
    # A newer cue of the same rule takes over, which also bounds the scopes of a long sentence.
    ended = status in ends or scope.rule.name in ends
    return not ended and scope.limit >= position and scope.rule is not rule


def _rank(verdict: Verdict) -> int:
    return _RANK[verdict[0]]
