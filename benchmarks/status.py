"""How often is the status right? chartgraph beside medspaCy.

python -m benchmarks.status DATA_FOLDER [--cases status.jsonl] [--peer-python PYTHON]

medspaCy is always handed the labelled spans. chartgraph has to find them, except in the NegEx kit,
whose targets are often not findings at all ("aortic valve is normal").
"""

import argparse
import csv
import json
import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import pandas as pd

from benchmarks.corpus import read_notes
from benchmarks.peers.medspacy_peer import run_medspacy
from benchmarks.status_cases import Case, Found, json_cases, marked_cases, statuses_at
from chartgraph.extraction import Extractor, load_extractor
from chartgraph.extraction.vocabulary import Concept, Term

HELD_OUT_CASES = Path(__file__).parent / "labels" / "status_cases.txt"
FRESH_CASES = Path(__file__).parent / "labels" / "status_cases_fresh.txt"
NOTE_LABELS = Path(__file__).parent / "labels" / "note_statuses.csv"
_OWN_NEGATION = re.compile(
    r"\b(no|not|non\w*|without|negative|denies|free|absent|afebrile|anicteric|atraumatic)\b", re.I
)
_TARGET = Concept("target", "xxtargetxx", "symptom")

Part = tuple[str, list[Case]]


def our_mentions(extractor: Extractor, cases: Sequence[Case]) -> list[Found]:
    found = extractor.extract_many(case.text for case in cases)
    return [[(m.start, m.end, m.status) for m in mentions] for mentions in found]


def our_statuses(extractor: Extractor, cases: Sequence[Case]) -> list[Found]:
    """Hand over each case's one span, by putting a known term in its place."""
    spans = [case.expected[0][:2] for case in cases]
    texts = [
        f"{case.text[:start]}{_TARGET.name}{case.text[end:]}"
        for case, (start, end) in zip(cases, spans, strict=True)
    ]
    return [
        [(*span, mention.status) for mention in mentions if mention.concept_id == _TARGET.id]
        for span, mentions in zip(spans, extractor.extract_many(texts), strict=True)
    ]


def with_target(extractor: Extractor) -> Extractor:
    known = extractor.vocabulary
    terms = [*known.terms, Term(_TARGET.name, _TARGET.id)]
    return Extractor(replace(known, concepts={**known.concepts, _TARGET.id: _TARGET}, terms=terms))


def peer_statuses(python: Path, cases: Sequence[Case]) -> Sequence[Found]:
    spans = [[(start, end) for start, end, _ in case.expected] for case in cases]
    return run_medspacy(python, [case.text for case in cases], spans=spans).mentions


def negex_parts(data: Path) -> list[Part]:
    """Split by report, so that no sentence of the held-out half was seen."""
    parts = defaultdict(list)
    for line in (data / "spans" / "negex.jsonl").read_text(encoding="utf-8").splitlines():
        row = json.loads(line)
        (target,), text = row["mentions"], row["text"]
        if not _OWN_NEGATION.search(text[target["start"] : target["end"]]):
            # A negated family history counts as negated here, and is `family` to us.
            status = "absent" if target["negated"] else target["status"]
            half = "held out" if int(re.findall(r"\d+", row["id"])[0]) % 2 else "tuned on"
            parts[half].append(Case("", text, [(target["start"], target["end"], [status])], []))
    return [(f"NegEx kit, {half}", cases) for half, cases in sorted(parts.items(), reverse=True)]


def note_parts(data: Path) -> list[Part]:
    with NOTE_LABELS.open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file))
    texts = {name: read_notes(data, name) for name in {row["file"] for row in rows}}
    labels = defaultdict(list)
    for row in rows:
        label = (int(row["start"]), int(row["end"]), row["statuses"].split("|"))
        labels[row["part"], row["file"], row["note_id"]].append(label)
    parts = defaultdict(list)
    for (part, name, note_id), expected in labels.items():
        parts[f"whole notes, {part}"].append(Case("", texts[name][note_id], expected, []))
    return list(parts.items())


def case_parts(path: Path | None) -> list[Part]:
    parts = [
        ("own cases, tuned on", list(marked_cases())),
        ("own cases, held out", list(marked_cases(HELD_OUT_CASES))),
        ("own cases, fresh", list(marked_cases(FRESH_CASES))),
    ]
    if path:
        cases = list(json_cases(path))
        seen = [case for number, case in enumerate(cases) if number % 3 != 2]
        parts += [(f"{path.name}, tuned on", seen), (f"{path.name}, held out", cases[2::3])]
    return parts


def pass_rate(cases: Sequence[Case], found: Sequence[Found]) -> dict[str, float]:
    passed = sum(case.passes(mentions) for case, mentions in zip(cases, found, strict=True))
    return {"cases": len(cases), "passed": passed / len(cases)}


def mention_scores(cases: Sequence[Case], found: Sequence[Found]) -> dict[str, float]:
    """The share of labels found and, among those, negation F1 and the share with a right status."""
    pairs = [
        (allowed, statuses_at(mentions, start, end))
        for case, mentions in zip(cases, found, strict=True)
        for start, end, allowed in case.expected
    ]
    judged = [(allowed, given) for allowed, given in pairs if given]
    hits = sum("absent" in allowed and "absent" in given for allowed, given in judged)
    false = sum("absent" in given and given.isdisjoint(allowed) for allowed, given in judged)
    missed = sum(allowed[0] == "absent" and given.isdisjoint(allowed) for allowed, given in judged)
    return {
        "mentions": len(pairs),
        "found": len(judged) / len(pairs),
        "negation F1": 2 * hits / (2 * hits + false + missed),
        "right status": sum(not given.isdisjoint(allowed) for allowed, given in judged)
        / len(judged),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--cases", type=Path, help="more cases, as JSON lines")
    parser.add_argument("--peer-python", type=Path, help="a Python that has medspaCy")
    parser.add_argument("--quick", action="store_true", help="ten texts of each set")
    given = parser.parse_args()
    extractor = load_extractor()
    for parts, ours, reader, score in (
        (case_parts(given.cases), our_mentions, extractor, pass_rate),
        (negex_parts(given.data), our_statuses, with_target(extractor), mention_scores),
        (note_parts(given.data), our_mentions, extractor, mention_scores),
    ):
        rows = []
        for name, whole in parts:
            cases = whole[:10] if given.quick else whole
            rows.append({"set": name, "tool": "chartgraph", **score(cases, ours(reader, cases))})
            if given.peer_python:
                theirs = peer_statuses(given.peer_python, cases)
                rows.append({"set": name, "tool": "medspaCy", **score(cases, theirs)})
        print(pd.DataFrame(rows).round(3).to_string(index=False), end="\n\n")


if __name__ == "__main__":
    main()
