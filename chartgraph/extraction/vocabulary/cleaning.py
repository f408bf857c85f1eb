"""Which wordings of an outside source are worth looking for in notes."""

import re
from functools import cache

from chartgraph.extraction.vocabulary.builder import Builder
from chartgraph.extraction.vocabulary.wordings import data_list, key_of

_PLAIN_PHRASE = re.compile(r"[^\W\d_][\w'-]*( [\w'-]+){0,4}")
# Catalogue language, and what would join two findings or hide a cue of status.
_CATALOGUE_WORDS = {
    "abnormal", "abnormality", "abnormalities", "morphology", "physiology", "concentration",
    "circulating", "level", "activity", "other", "others", "specified", "unspecified", "elsewhere",
    "sequelae", "type", "and", "or", "with", "without", "due", "in", "on", "to", "by", "for",
    "from", "as", "at", "after", "during", "following", "not", "no", "non", "nos", "absent",
    "absence", "negative", "normal", "history", "suspected", "possible", "risk", "screening",
    "left", "right", "bilateral", "unilateral", "childhood", "old",
    "maternal", "paternal", "family", "previous", "prior", "positive",
}  # fmt: skip
# These describe a finding without making it another one.
_MODIFIERS = {
    "acute", "chronic", "subacute", "mild", "moderate", "severe", "profound", "recurrent",
    "frequent", "episodic", "intermittent", "persistent", "progressive", "transient", "paroxysmal",
    "generalized", "localized", "diffuse", "multiple", "increased", "excessive", "prolonged",
    "early", "late", "simple", "idiopathic", "primary", "secondary", "acquired", "nocturnal",
    "intractable", "refractory", "spontaneous", "sudden", "focal", "painful", "small", "large",
    "unexplained",
}  # fmt: skip


@cache
def _ordinary() -> frozenset[str]:
    return frozenset(map(key_of, data_list("ordinary_words.txt")))


def is_safe_wording(text: str) -> bool:
    """Not an ordinary word, nor so short that it could be anything."""
    key = key_of(text)
    return len(key) > 2 and not key.isdigit() and key not in _ordinary()


def is_everyday_wording(text: str, builder: Builder) -> bool:
    """What a clinician might write, unless that is a known finding with a mere modifier."""
    words = text.lower().split()
    if len(text) < 5 or not _CATALOGUE_WORDS.isdisjoint(words) or text.isupper():
        return False
    if words[0] in _MODIFIERS and builder.knows(" ".join(words[1:])):
        return False
    return bool(_PLAIN_PHRASE.fullmatch(text)) and is_safe_wording(text)


def spoken_name(title: str) -> str:
    """A title without the capital that it has only for being one."""
    first = title.partition(" ")[0]
    return title[0].lower() + title[1:] if first[1:].islower() and "'" not in first else title
