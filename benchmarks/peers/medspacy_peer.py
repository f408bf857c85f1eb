"""medspaCy, for the benchmarks that run beside it.

Its pins clash with ours, so it has an environment of its own:

    pip install medspacy==1.3.1 spacy==3.7.5 thinc==8.2.4 numpy==1.26.4 PyRuSH==1.0.13

`run_medspacy` starts this file under that environment's Python, and the two exchange JSON.
"""

import json
import subprocess
import sys
import time
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

_STATUS_OF_FLAG = {
    "is_family": "family",
    "is_negated": "absent",
    "is_hypothetical": "conditional",
    "is_uncertain": "possible",
    "is_historical": "historical",
}


class PeerResult(NamedTuple):
    mentions: list[list[tuple[int, int, str]]]  # start, end and status, by text
    startup_seconds: float  # of CPU: imports, and building the pipeline
    seconds: float  # of CPU, on the texts


def run_medspacy(
    python: Path,
    texts: Sequence[str],
    *,
    terms: Sequence[str] = (),
    spans: Sequence[Sequence[tuple[int, int]]] | None = None,
    fastest: bool = False,
) -> PeerResult:
    """Have medspaCy find `terms`, or give it the `spans` of each text, and read their status.

    It runs as installed, with its section rules. `fastest` swaps its sentence splitter for
    spaCy's and leaves sections out.
    """
    job = {"texts": list(texts), "terms": list(terms), "spans": spans, "fastest": fastest}
    done = subprocess.run(
        [python, "-I", __file__],
        input=json.dumps(job),
        stdout=subprocess.PIPE,
        text=True,
        check=True,
    )
    mentions, *seconds = json.loads(done.stdout.splitlines()[-1])
    return PeerResult([[tuple(mention) for mention in found] for found in mentions], *seconds)


def _pipeline(terms: list[str], fastest: bool) -> Any:
    import medspacy
    import spacy
    from loguru import logger
    from medspacy.target_matcher import TargetRule

    logger.remove()  # PyRuSH logs every token
    if fastest:
        nlp = spacy.blank("en")
        for name in ("sentencizer", "medspacy_target_matcher", "medspacy_context"):
            nlp.add_pipe(name)
    else:
        nlp = medspacy.load()
        nlp.add_pipe("medspacy_sectionizer")
    if terms:
        nlp.get_pipe("medspacy_target_matcher").add([TargetRule(term, "TERM") for term in terms])
    return nlp


def _with_spans(nlp: Any, text: str, spans: list[list[int]]) -> Any:
    from spacy.util import filter_spans

    doc = nlp.make_doc(text)
    found = (doc.char_span(start, end, "TERM", alignment_mode="expand") for start, end in spans)
    doc.ents = filter_spans(span for span in found if span)
    for name, component in nlp.pipeline:
        if name != "medspacy_target_matcher":
            doc = component(doc)
    return doc


def _status(entity: Any) -> str:
    flagged = (status for flag, status in _STATUS_OF_FLAG.items() if getattr(entity._, flag))
    return next(flagged, "present")


def _serve() -> None:
    job = json.load(sys.stdin)
    began = time.process_time()
    nlp = _pipeline(job["terms"], job["fastest"])
    ready = time.process_time()
    if job["spans"] is None:
        docs = nlp.pipe(job["texts"])
    else:
        docs = (_with_spans(nlp, *pair) for pair in zip(job["texts"], job["spans"], strict=True))
    mentions = [[(e.start_char, e.end_char, _status(e)) for e in doc.ents] for doc in docs]
    print(json.dumps([mentions, ready - began, time.process_time() - ready]))


if __name__ == "__main__":
    _serve()
