"""How far a cue reaches forwards."""

from chartgraph.extraction.rulebook import DRUGS, Rule

# The tokens that a scope may pass between two mentions, for each reach that goes forwards.
STEP = {"clause": 18, "list": 4, "mark": 4, "next": -1}
FAR = 1 << 60
_LONGEST_LEAD_IN = 8  # tokens from a cue to the end of the line that introduces a list
_ONE_KIND = frozenset(["absent", "historical", "possible"])


class Scope:
    """A cue that is waiting for the mentions after it.

    Positions count tokens, and items count the commas, "and"s and "or"s so far.
    """

    __slots__ = ("cue", "inherited", "item", "kinds", "last", "limit", "rule", "start", "used")

    def __init__(self, rule: Rule, cue: int, start: int = FAR, item: int = 0) -> None:
        self.rule, self.cue, self.start, self.item = rule, cue, start, item
        self.limit = start + rule.gap
        self.kinds = rule.kinds
        self.last = FAR  # the position of the last mention that it reached
        self.used = False
        self.inherited = start == FAR  # from a heading, or the line that introduces a list

    def takes(self, position: int, item: int, kind: int) -> bool:
        """Whether the scope reaches this mention. If so, it goes on from there."""
        if position > self.limit or not (self.kinds & kind or self._leaves_drugs(item, kind)):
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
        self.limit = position + 1 + STEP[rule.reach]
        self.last, self.item, self.used = position, item, True
        if rule.status in _ONE_KIND:
            # "No nausea on cisplatin" says nothing against cisplatin.
            self.kinds = DRUGS if kind & DRUGS else rule.kinds & ~DRUGS
        return True

    def take_examples(self) -> None:
        """Let the next mention count as a new item, as in "avoid NSAIDs such as ibuprofen"."""
        if self.used:
            self.item = -1

    def is_hidden_by(self, shield: Rule) -> bool:
        rule = self.rule
        if rule.status not in shield.hides and rule.name not in shield.hides:
            return False
        return shield.ends_section if self.inherited else self.used or rule.reach == "clause"

    def survives(self, cue: Rule, ends: frozenset[str], position: int) -> bool:
        status = self.rule.status
        if self.inherited:
            return not (status in ends and (cue.ends_section or status == "absent"))
        # A newer cue of the same rule takes over, which also bounds the scopes of a long sentence.
        ended = status in ends or self.rule.name in ends
        return not ended and self.limit >= position and self.rule is not cue

    def leads_list(self, end: int) -> bool:
        """Whether, in a line that ends at this token, the cue speaks of the list below."""
        if self.inherited or self.rule.reach == "next":
            return False
        return self.rule.status == "conditional" or end - self.start <= _LONGEST_LEAD_IN

    def _leaves_drugs(self, item: int, kind: int) -> bool:
        """A denial goes on to findings in "no NSAID use or melena", but not "no NSAID for pain"."""
        rule = self.rule
        denied_drug = self.kinds == DRUGS and rule.status == "absent" and rule.reach == "clause"
        return denied_drug and item != self.item and bool(rule.kinds & kind)
