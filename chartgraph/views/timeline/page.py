"""The timeline as one HTML page that needs nothing from outside."""

from collections import defaultdict
from typing import Any

from jinja2 import Environment, PackageLoader

from chartgraph.commands import command_for
from chartgraph.views.palette import STATUS_COLOURS
from chartgraph.views.timeline.chart import Chart
from chartgraph.views.timeline.lanes import Track, track_of_code, track_of_mention, turning_points

RESULTS = {"associations": "Disease clusters and associated symptoms", "sentiment": "Tones"}


def render_page(chart: Chart) -> str:
    templates = Environment(loader=PackageLoader(__package__, "page"), autoescape=True)
    templates.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    dates = sorted(filter(None, (note.date for note in chart.notes)))
    return templates.get_template("page.html").render(
        chart=chart,
        dates=dates,
        warnings=_warnings(chart),
        colours=STATUS_COLOURS,
        data=_data(chart),
    )


def _warnings(chart: Chart) -> list[str]:
    return [
        f"{RESULTS[analysis]} are out of date: the data has changed since. "
        f"Run: {command_for(analysis, chart.study, chart.recipe)}"
        for analysis, out_of_date in chart.out_of_date.items()
        if out_of_date
    ]


def _data(chart: Chart) -> dict[str, Any]:
    """What the page's script draws. Mentions and codes name their track by its number."""
    numbers: dict[Track, int] = defaultdict(lambda: len(numbers))
    changes = turning_points(chart)
    notes = [
        note._asdict()
        | {
            # As lists, not objects: a long chart has tens of thousands.
            "mentions": [
                [
                    numbers[track_of_mention(chart, mention)],
                    *(mention.status, mention.span, mention.sentence, mention.cue),
                    *(mention.copied, mention.grade, changes.get((note.id, mention))),
                ]
                for mention in note.mentions
            ]
        }
        for note in chart.notes
    ]
    codes = [[numbers[track_of_code(code)], code["date"], code["value"]] for code in chart.codes]
    lanes = sorted({track.lane for track in numbers})
    tracks = [
        {"lane": lanes.index(track.lane), "name": track.name, "concept": track.key[0]}
        for track in numbers
    ]
    return {
        "patient": chart.patient,
        "concepts": chart.concepts,
        "lanes": [{"name": lane.name, "colour": lane.colour} for lane in lanes],
        "tracks": tracks,
        "notes": notes,
        "codes": codes,
    }
