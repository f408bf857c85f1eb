"""Put the sections into one page."""

import base64
import datetime as dt
import hashlib
from pathlib import Path

import jinja2

from chartgraph.views.report.associations import associations_section
from chartgraph.views.report.clusters import clusters_section
from chartgraph.views.report.cohort import cohort_section, size_in_words
from chartgraph.views.report.disclosure import FEWEST
from chartgraph.views.report.methods import record_table, write_methods
from chartgraph.views.report.parts import Findings
from chartgraph.views.report.review import review_section
from chartgraph.views.report.sentiment import sentiment_section


def render_report(findings: Findings) -> str:
    sections = [cohort_section(findings)]
    if findings.patients >= FEWEST:
        makers = (clusters_section, associations_section, sentiment_section)
        sections += [make(findings) for make in makers]
        if findings.tables.get("review"):
            sections.append(review_section(findings))
    methods, references = write_methods(findings)
    script = _asset("report.js")
    environment = jinja2.Environment(autoescape=True, trim_blocks=True, lstrip_blocks=True)
    return environment.from_string(_asset("report.html")).render(
        study=findings.study,
        recipe=findings.recipe,
        synthetic=findings.synthetic,
        size=size_in_words(findings),
        today=dt.date.today(),
        fewest=FEWEST,
        sections=sections,
        methods=methods,
        references=references,
        record=record_table(findings),
        style=_asset("report.css"),
        script=script,
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    )


def _asset(name: str) -> str:
    return Path(__file__).with_name(name).read_text(encoding="utf-8")
