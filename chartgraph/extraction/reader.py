"""Read one sentence from left to right, and decide which cues reach which mentions."""

from chartgraph.extraction import lexicon as lx
from chartgraph.extraction.rulebook import PRECEDENCE, Rule
from chartgraph.extraction.scopes import FAR, STEP, Scope

_RANK = {status: rank for rank, status in enumerate(PRECEDENCE)}
_LIST_AHEAD = 14  # tokens within which an "or" shows that a list goes on
_JUST_AFTER = 2
_SAME_CLAUSE = 6
_COMMA, _OR, _AND, _SLASH, _COLON, _FINDING = map(
    chr, (lx.COMMA, lx.OR, lx.AND, lx.SLASH, lx.COLON, lx.FINDING)
)
_LAST_ITEM = _COMMA + _AND + _FINDING
_JOINERS = frozenset([_COMMA, _OR, _SLASH, _AND, chr(lx.AMPERSAND)])

# A cue or a mention: its rule (None for a mention), its number, its first token, the token after
# its last, and its item.
Event = tuple[Rule | None, int, int, int, int]
Verdict = tuple[str, int]  # a status, and the number of the cue that gave it
_Seen = tuple[int, int, dict[str, int]]  # a mention's number, its position, and its cue by status


class Reader:
    def __init__(self, symbols: str, kinds: list[int], singular: str) -> None:
        """`kinds` is by mention; `singular` holds the symbols of "is" and "has"."""
        self._symbols, self._kinds = symbols, kinds
        self._singular = frozenset(singular)
        self.scopes: list[Scope] = []
        self._seen: list[_Seen] = []
        self._open = 0  # the mentions before this one are in an earlier clause
        self._end = 0
        self._latest: dict[str, int] = {}  # where a cue of each group last ended
        self._marks_lead = False

    def read(self, events: list[Event], scopes: list[Scope], end: int) -> list[tuple[int, Verdict]]:
        """The verdict on each mention that a cue reaches. `scopes` are open at the start."""
        self.scopes, self._end, self._open = scopes, end, 0
        self._latest, self._marks_lead = {}, False
        seen = self._seen = []
        shields: dict[str, Scope] = {}  # the cues that hide the next mention, by group
        for rule, number, first, after, item in events:
            if rule is None:
                seen.append((number, first, self._reaching(number, first, item, shields)))
            elif rule.when and not self._holds(rule.when, first, after):
                continue
            elif rule.hides:
                if self.scopes:
                    shields[rule.name] = Scope(rule, number, after, item)
            elif rule.gives_examples:
                for scope in self.scopes:
                    scope.take_examples()
            else:
                shields.clear()
                also = rule.also
                acted = self._apply(rule, number, first, after, item)
                if also and acted and (not also.when or self._holds(also.when, first, after)):
                    self._apply(also, number, first, after, item)
        return [
            (number, cues.popitem() if len(cues) == 1 else min(cues.items(), key=_rank))
            for number, _, cues in seen
            if cues
        ]

    def _reaching(
        self, number: int, position: int, item: int, shields: dict[str, Scope]
    ) -> dict[str, int]:
        kind, scopes = self._kinds[number], self.scopes
        for shield in shields.values():
            if shield.takes(position, item, kind) or self._extends(shield, position):
                hidden = [scope for scope in self.scopes if scope.is_hidden_by(shield.rule)]
                shield.last = position if hidden else -FAR
                scopes = [scope for scope in scopes if scope not in hidden]
        cues = {}
        for scope in scopes:
            if scope.takes(position, item, kind) and not scope.rule.spares & kind:
                cues[scope.rule.status] = scope.cue
        return cues

    def _extends(self, shield: Scope, position: int) -> bool:
        """Whether a mention is one phrase with the last that was hidden: "due to pain and fear"."""
        near = shield.used and position - shield.last <= 2
        return near and self._symbols[shield.last + 1 : position] in ("", _AND, _SLASH)

    def _holds(self, condition: str, first: int, after: int) -> bool:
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
        latest = self._latest.get(condition.rpartition(" ")[2], -FAR)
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

    def _apply(self, rule: Rule, cue: int, first: int, after: int, item: int) -> bool:
        """Open and close scopes. A cue that reaches back and finds no mention does not act."""
        reach = rule.reach
        if reach == "mark" and self._marks_previous(first, after):
            reach = "previous"
        if reach.startswith("previous"):
            if not self._reach_back(rule, cue, first):
                return False
        elif not (rule.status or rule.ends.isdisjoint(PRECEDENCE)):
            self._open = len(self._seen)
        if self.scopes:
            ends = rule.ends
            if rule.ends_after_comma and self._opens_clause(first, after):
                ends = ends | rule.ends_after_comma
            self.scopes = [scope for scope in self.scopes if scope.survives(rule, ends, first)]
        if reach in STEP:
            self.scopes.append(Scope(rule, cue, after, item))
            self._marks_lead |= reach == "mark"
        self._latest[rule.name] = after
        return True

    def _marks_previous(self, first: int, after: int) -> bool:
        """Whether a box or sign belongs to the mention before it, as in "fever (-) cough (+)"."""
        if not self._seen or first - self._seen[-1][1] > 2:
            return False
        if self._symbols[self._seen[-1][1] + 1 : first] not in ("", _COLON):
            return False
        at_end = after >= self._end - 1 or self._symbols[after] == _COMMA
        leads_last_item = after == self._end - 2 and self._symbols[after] == _FINDING
        return at_end or not (self._marks_lead or leads_last_item)

    def _reach_back(self, rule: Rule, cue: int, first: int) -> bool:
        """Give the status to the mentions that end just before the cue; say if there were any."""
        reached = self._list_before(rule, first)
        for number, _, cues in reached:
            for status, given_by in list(cues.items()):
                if status in rule.ends or (rule.ends_section and given_by < 0):
                    del cues[status]
            if not rule.spares & self._kinds[number]:
                cues[rule.status] = cue
        return bool(reached)

    def _list_before(self, rule: Rule, first: int) -> list[_Seen]:
        recent = self._seen[max(self._open, len(self._seen) - _LIST_AHEAD) :]
        if rule.reach == "previous clause":
            near = (mention for mention in recent if first - mention[1] <= rule.gap)
            return [mention for mention in near if rule.kinds & self._kinds[mention[0]]]
        reached: list[_Seen] = []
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


def _rank(verdict: Verdict) -> int:
    return _RANK[verdict[0]]
