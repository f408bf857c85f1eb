"""The phrases that carry news, and the small words that change their meaning."""

import csv
import hashlib
from collections.abc import Mapping
from functools import cache
from importlib.resources import files

# Each kind has a letter, so that a sentence can be written as a short pattern.
NEWS_KINDS = {
    "good": "g",  # a welcome state: comfortable
    "bad": "b",  # a problem: fever
    "better": "B",  # good news, whatever it is said of: resolved
    "worse": "W",  # bad news, whatever it is said of: deteriorating
    "asset": "a",  # no news alone, but more is better: appetite
    "burden": "m",  # no news alone, but less is better: creatinine
    "balance": "e",  # no news alone, but a move either way is bad: blood pressure
    "judging": "j",  # says nothing of health, but judges the patient: non-compliant
    "neutral": "_",  # hides the shorter phrases inside it: pain clinic
}
GRAMMAR_KINDS = {
    "negation": "n",
    "up": "u",
    "down": "d",
    "high": "h",  # as up, but of an asset or a burden only: a high fever is no worse news
    "low": "l",
    "unreal": "?",  # the rest of the clause has not happened: if
    "topic": "t",  # what follows, up to a verb, is no news: history of
    "despite": "s",
    "turn": "|",  # begins the clause that matters: but
    "verb": "v",
    "link": "w",
    "and": "&",
    "or": "o",
}
LETTER_OF = NEWS_KINDS | GRAMMAR_KINDS

Lexicon = Mapping[str, str]  # phrase: kind


@cache
def _shipped(name: str) -> Lexicon:
    with (files(__package__) / name).open(encoding="utf-8") as file:
        return {row["phrase"]: row["kind"] for row in csv.DictReader(file)}


def clinical_lexicon() -> Lexicon:
    return _shipped("lexicon.csv")


def with_grammar(lexicon: Lexicon) -> Lexicon:
    """Add negation and the other small words. The lexicon wins where both have a phrase."""
    return {**_shipped("grammar.csv"), **lexicon}


def fingerprint(lexicon: Lexicon) -> str:
    """Tells, in the record of a run, which edition of a lexicon was used."""
    return hashlib.sha256(repr(sorted(lexicon.items())).encode()).hexdigest()[:12]
