"""How well the extraction did on a sample of the study's notes that people marked."""

from chartgraph.views.report.disclosure import FEWEST, band
from chartgraph.views.report.parts import Cell, Findings, Section, Table, band_cell, estimate_cell


def review_section(findings: Findings) -> Section:
    scores = findings.tables["review"]["review"]
    # A marker goes by the name of their file, which is not for the page.
    alone = dict.fromkeys(scores["marker"][scores["measure"].isin(["precision", "recall"])])
    numbers = {marker: f"marker {number}" for number, marker in enumerate(alone, 1)}
    numbers |= {
        f"{first} and {second}": f"{numbers[first]} and {numbers[second]}"
        for first in alone
        for second in alone
    }
    rows = [
        [
            Cell(row.measure),
            Cell(row.status),
            Cell(numbers.get(row.marker, "")),
            estimate_cell(row.estimate, row.low, row.high),
            band_cell(band(row.marked)),
        ]
        for row in scores[scores["marked"] >= FEWEST].itertuples()
    ]
    columns = ["Measure", "Status", "Marked by", "Estimate (95% CI)", "Items marked"]
    meaning = (
        "Precision is the share of sampled mentions that were marked right. Recall is the share "
        "of the mentions in whole sampled notes that were found."
    )
    return Section(
        "Chart review",
        [meaning if rows else "Too few items were marked to show."],
        [Table("Accuracy of the extraction", columns, rows, ordered=True)] if rows else [],
        findings.out_of_date("review"),
    )
