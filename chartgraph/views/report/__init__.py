"""One self-contained page on a study, safe to send to a co-author."""

from chartgraph.views.report.page import render_report
from chartgraph.views.report.parts import Findings

__all__ = ["Findings", "render_report"]
