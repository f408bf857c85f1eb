"""Which of a survey's columns are symptoms, and which answer means "absent"."""

import re
from collections import Counter
from functools import lru_cache
from typing import NamedTuple

from chartgraph.errors import ChartgraphError
from chartgraph.loaders.headers import key_of, snake_case
from chartgraph.loaders.rows import Reader
from chartgraph.loaders.values import is_missing, keyword, parse_number, tidy

# Answers in words say for themselves which is "absent".
WORDS = {
    **dict.fromkeys(("no", "n", "false", "absent", "none", "never", "not at all", "unchecked"), 0),
    **dict.fromkeys(("yes", "y", "true", "present", "checked", "mild", "slight", "rarely"), 1),
    **dict.fromkeys(("a little", "a little bit", "several days", "slightly"), 1),
    **dict.fromkeys(("moderate", "moderately", "somewhat", "sometimes", "occasionally"), 2),
    **dict.fromkeys(("severe", "often", "frequently", "quite a bit", "nearly every day"), 3),
    **dict.fromkeys(("very severe", "always", "almost constantly", "very much", "extremely"), 4),
    "more than half the days": 2,
}
DECLINED = ("refused", "declined", "don't know", "not sure", "prefer not to say", "missing")
NO_ANSWER_CODES = frozenset({77, 88, 97, 98, 99, 777, 888, 999, 9999, -7, -8, -9, -88, -99, -999})
# Small whole numbers under these headers describe the person or the visit, not a symptom.
_NOT_A_SYMPTOM = re.compile(
    r"(^|_)(id|mrn|age|gender|race|ethnicity|education|marital|income|insurance|total|sum|bmi"
    r"|stage|ecog|cohort|timepoint|wave|complete|redcap)(_|\d*$)"
    r"|^(status|progress|finished|duration_in_seconds)$"
    r"|^(group|site|visit|cycle|week|month|year|day|time|score|weight|height|male|female|married"
    r"|smoker|smoking|employed|treatment|diabetes|row|no|sex|arm|)(_?(number|no|kg|cm|status|point))?$"
)
_LABELLED = re.compile(r"(-?\d+) ?[-=:,.(\N{EN DASH}] ?[a-z].*")  # as in "0 - None"
ANSWERS_TO_RULE_OUT_ZERO = 30
MAX_LEVELS = 1_000


Answers = Counter[float | str | None]


class Item(NamedTuple):
    column: int
    name: str
    absent: float
    no_answer: frozenset[float]

    def answer(self, cells: list[str]) -> float | str | None:
        found = parse_answer(cells[self.column])
        return None if found in self.no_answer else found


@lru_cache(maxsize=4096)
def parse_answer(cell: str) -> float | str | None:
    """A number, a word, or None for no answer."""
    word = keyword(cell)
    if word in DECLINED or (word not in WORDS and is_missing(word)):
        return None
    labelled = _LABELLED.fullmatch(word)
    number = parse_number(labelled[1] if labelled else word)
    return word if number is None else number


def find_items(reader: Reader) -> list[Item]:
    table, inputs = reader.table, reader.inputs
    if inputs.survey_items:
        headers = _named_columns(reader)
    else:
        headers = {
            index: header
            for index, header in enumerate(table.header)
            if index not in reader.uses and not _NOT_A_SYMPTOM.search(snake_case(header))
        }
    answers: dict[int, Answers] = {column: Counter() for column in headers}
    for _, cells, is_data in table.rows():
        for column, seen in answers.items() if is_data else ():
            if len(seen) < MAX_LEVELS:
                seen[parse_answer(cells[column])] += 1
    no_answer = {column: _take_codes(seen) for column, seen in answers.items()}
    if not inputs.survey_items:
        answers = _scales(answers)
    if not answers:
        raise ChartgraphError(
            f"{table.name} has no column of yes/no answers or severities. "
            "Name the symptom columns with --survey-item."
        )
    numbers = {
        i: {a: n for a, n in seen.items() if isinstance(a, float)} for i, seen in answers.items()
    }
    floors = _floors(numbers, inputs.survey_absent, table.name)
    return [
        Item(column, tidy(headers[column]), floors[column], no_answer[column]) for column in answers
    ]


def _take_codes(seen: Answers) -> frozenset[float]:
    """Remove and return the likes of 99, which beside a short scale stand for no answer."""
    numbers = {answer for answer in seen if isinstance(answer, float)}
    scale = numbers - NO_ANSWER_CODES
    codes = frozenset(numbers - scale if scale and 0 <= min(scale) <= max(scale) <= 10 else ())
    for code in codes:
        del seen[code]
    return codes


def _named_columns(reader: Reader) -> dict[int, str]:
    columns = {key_of(header): index for index, header in enumerate(reader.table.header)}
    given = reader.inputs.survey_items
    names = [
        name for each in given for name in ([each] if key_of(each) in columns else each.split(","))
    ]
    for name in names:
        if key_of(name) not in columns:
            raise reader.table.missing(f'"{name}"', "Check --survey-item.")
    return {columns[key_of(name)]: reader.table.header[columns[key_of(name)]] for name in names}


def _scales(answers: dict[int, Answers]) -> dict[int, Answers]:
    """The columns of answers on a scale: to 10, unless most go to 100."""

    def fits(seen: Answers, top: int) -> bool:
        # A stray word does not drop a symptom: its row is refused later, by number.
        stray = sum(
            n for answer, n in seen.items() if isinstance(answer, str) and answer not in WORDS
        )
        in_range = all(0 <= answer <= top for answer in seen if isinstance(answer, float))
        return in_range and 2 * stray < seen.total() - seen[None]

    short, wide = ({i: seen for i, seen in answers.items() if fits(seen, top)} for top in (10, 100))
    return short if 2 * len(short) >= len(wide) else wide


def _floors(
    counts: dict[int, dict[float, int]], given: float | None, name: str
) -> dict[int, float]:
    """Each item's "absent". One floor holds for the whole scale: an item may never reach it."""
    graded = {i for i, seen in counts.items() if 0 not in seen or not seen.keys() <= {0, 1}}
    if given is not None:
        return {i: given if i in graded else 0 for i in counts}
    # Columns of 0 and 1 may be yes/no items beside a scale from 1; a few answers cannot show it.
    if sum(sum(counts[i].values()) for i in graded) < ANSWERS_TO_RULE_OUT_ZERO:
        graded = set(counts)
    values = {value for i in graded for value in counts[i]}
    if values <= {0, 1}:
        return dict.fromkeys(counts, 0)
    if min(values) > 1 or min(values) < 0 or values == {1, 2}:  # 1 and 2 may be yes and no
        raise ChartgraphError(
            f"{name}: the answers run from {min(values):g} to {max(values):g}, so it is not plain "
            'which means "absent". Name that value with --survey-absent.'
        )
    return {i: int(min(values)) if i in graded else 0 for i in counts}
