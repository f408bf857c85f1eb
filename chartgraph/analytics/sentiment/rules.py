"""Decide whether a sentence is good or bad news, from the kinds of its phrases alone.

A sentence arrives as a pattern with one letter a phrase (see `lexicon.LETTER_OF`), `_` for a few
other words, `=` for many, and its commas and colons. "Fever has not resolved" is `bvnB`.
"""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

GAP, LONG_GAP = "_", "="
KEY_PHRASES = 3
# A change or a verdict outweighs a thing that is only named: "pneumonia, improving" is good.
NAMED, CHANGED = 1.0, 2.0
# A problem outweighs a welcome state: "awake and in pain" is bad.
WORTH = {"g": 0.75, "a": 1, "b": -1, "m": -1, "e": -1}
DIRECTION = {"u": 1, "h": 1, "d": -1, "l": -1}

# What may happen, is only a topic or is conceded, and "for pain as needed".
_SILENCED = re.compile(r"\?[^|]*|t[^v|]*|s[^,|]*|w[bo]+\?$")
# A lessened verdict: "little relief", "recovery is unlikely".
_LESSENED = re.compile(r"[^gabme]*?(?:(d)(B)|(B)v+_?(d)[^gabme]*$)")
_CLAUSE = re.compile(r"[^|]+")
_PART = re.compile(r"(?:n:|[^,:&])+")
_COMPLETE_BEFORE_LINK = re.compile(r"[^w]*?(?:[BWn]|[ud][^w]*[gabme]|[gabme][^w]*[ud])[^w]*(?=w)")
_THING = re.compile(r"[gabme]")
_MEASURE = re.compile(r"[ame]")
_MEANING = re.compile(r"[gabmeBWudhl]")
# What is only the setting of a problem: "pain with minimal exertion", "with normal reflexes".
_CIRCUMSTANCE = re.compile(r"b[^w]*w(?:.*[^v])?$")
_NEGATION = re.compile(r"n+")
_SCOPE = re.compile(r"[^gBWudamen=w]*b[^gBnw=]*|[^nw=]*")
_ASSET_THEN_ASIDE = re.compile(r"[_v]*a_[_b]*$")  # "no response to painful stimuli"
_LIST_ITEM = re.compile(r"[_olhame]*b[_bolhamew]*$")
# The first items of "cough, fever and chills have resolved".
_SHARES_LATER_VERDICT = re.compile(r"_?b[_b,]*[&o]_?b[_b]*(?:v+_?)?[Bd](?![_gabme]*[gabme])")
_LIST_GOES_ON = re.compile(r"[^vngB|]*o")


class News(NamedTuple):
    weight: float  # above zero for good news
    places: tuple[int, ...]  # the phrases that tell it


NO_NEWS = News(0, ())


@lru_cache(maxsize=2**18)
def read_pattern(pattern: str) -> tuple[int, ...]:
    """The sentence's sign, then the places of its key phrases, padded with -1."""
    pattern = _SILENCED.sub(lambda match: GAP * len(match[0]), pattern)
    found = [
        # What follows "but" or "now" is the point of the sentence.
        News(news.weight * (1 if clause.start() == 0 else 2.5), news.places)
        for clause in _CLAUSE.finditer(pattern)
        for news in _read_clause(pattern, *clause.span())
    ]
    total = sum(news.weight for news in found)
    sign = (total > 0) - (total < 0)
    places = sorted(max(found, key=lambda news: news.weight * sign).places) if sign else []
    return (sign, *(places + [-1] * KEY_PHRASES)[:KEY_PHRASES])


def _read_clause(pattern: str, start: int, end: int) -> Iterator[News]:
    denial = None  # the negation that runs on through a list: "no fever, chills or cough"
    for first, last in _parts(pattern, start, end):
        goes_on = _LIST_ITEM.match(pattern, first, last) or _LIST_GOES_ON.match(pattern, first, end)
        if denial is not None and goes_on and "n" not in pattern[first:last]:
            yield _negated(pattern, denial, first, last)
            continue
        denial = None
        if _SHARES_LATER_VERDICT.match(pattern, first, end):
            continue
        while negation := _NEGATION.search(pattern, first, last):
            yield _before_negation(pattern, first, negation.start())
            first = _SCOPE.match(pattern, negation.end(), last).end()  # type: ignore[union-attr]
            news = _negated(pattern, negation.start(), negation.end(), first)
            # Two in a row cancel: "not without pain".
            yield news if len(negation[0]) % 2 else News(-news.weight, news.places)
            denial = (
                negation.start() if news.weight >= 0 and pattern[first:last][:1] != "w" else None
            )
        yield _stated(pattern, first, last)


def _parts(pattern: str, start: int, end: int) -> Iterator[tuple[int, int]]:
    """Cut at commas, and at a link such as "with" once something has been said in full."""
    for part in _PART.finditer(pattern, start, end):
        first, last = part.span()
        while complete := _COMPLETE_BEFORE_LINK.match(pattern, first, last):
            yield complete.span()
            first = complete.end() + 1
        yield first, last


def _before_negation(pattern: str, start: int, end: int) -> News:
    """Before a verb stands only the topic: "the scan for his headache shows no bleeding"."""
    news = _stated(pattern, start, end)
    is_topic = news.places and "v" in pattern[max(news.places) : end]
    return News(news.weight / 4, news.places) if is_topic else news


def _negated(pattern: str, negation: int, start: int, end: int) -> News:
    news = _stated(pattern, start, end)
    lacks_asset = _ASSET_THEN_ASIDE.match(pattern, start, end)
    thing = _THING.search(pattern, start, end)
    if thing and thing[0] != "e" and (lacks_asset or not news.weight):
        news = News(WORTH[thing[0]] * NAMED, (thing.start(),))  # no appetite
    if start == len(pattern) and (answer := re.search(r"([gbam])_?:n$", pattern)):
        news = News(WORTH[answer[1]] * CHANGED, (answer.start(),))  # fever: no
    return News(-news.weight, (negation, *news.places))


def _stated(pattern: str, start: int, end: int) -> News:
    """The news in a stretch with no negation."""
    if not _MEANING.search(pattern, start, end):
        return NO_NEWS
    if lessened := _LESSENED.match(pattern, start, end):
        places = tuple(first for first, _ in lessened.regs[1:] if first >= 0)
        return News(-CHANGED, places)
    for verdict, weight in (("W", -CHANGED), ("B", CHANGED)):
        place = pattern.find(verdict, start, end)
        is_aside = _THING.match(pattern, place + 1) and _CIRCUMSTANCE.search(pattern, start, place)
        if place >= 0 and not is_aside:
            thing = _THING.search(pattern, start, end)
            return News(weight, (place, thing.start()) if thing else (place,))
    if news := _moved(pattern, start, end):
        return news
    for state in "bg":
        if (place := pattern.find(state, start, end)) >= 0:
            return News(WORTH[state] * NAMED, (place,))
    return NO_NEWS


def _moved(pattern: str, start: int, end: int) -> News | None:
    """More of a good thing or less of a bad one is good news, and the reverse is bad."""
    # "Down" goes first: in "new rash is fading" and "needs less oxygen" it has the last word.
    for letter, things in (("d", _THING), ("u", _THING), ("l", _MEASURE), ("h", _MEASURE)):
        place = pattern.find(letter, start, end)
        if place < 0 or (subject := _subject(pattern, things, place, start, end)) is None:
            continue
        if pattern[subject] == "e":
            return News(-NAMED, (place, subject))
        if letter in "hl" and "b" in pattern[start:end]:
            return None
        return News(CHANGED * DIRECTION[letter] * WORTH[pattern[subject]], (place, subject))
    return None


def _subject(pattern: str, things: re.Pattern[str], place: int, start: int, end: int) -> int | None:
    """What it is that rises or falls."""
    if _CIRCUMSTANCE.search(pattern, start, place):
        return None
    if things.match(pattern, place + 1, end):
        return place + 1
    if pattern.startswith("d_a", place, end):
        return place + 2  # fatigue has reduced her mobility
    before = things.search(pattern, start, place)
    if before and LONG_GAP not in pattern[before.start() : place]:
        return before.start()
    after = things.search(pattern, place, end)
    if after and not {LONG_GAP, "w"} & set(pattern[place : after.start()]):
        return after.start()
    # Named just before this stretch: "creatinine 2.1, up from 1.4", "fever has not come back".
    earlier = [thing.start() for thing in things.finditer(pattern, max(0, start - 8), start)]
    return earlier[-1] if earlier and LONG_GAP not in pattern[earlier[-1] : place] else None
