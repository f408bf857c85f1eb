"""Neo4j Browser's style, guide and favourites, from the schema and the saved queries."""

import csv
import io
import re
import zipfile
from html import escape
from importlib.resources import files

from chartgraph.cypher.saved_queries import SavedQuery, saved_queries
from chartgraph.cypher.schema import LABELS, RELATIONSHIPS
from chartgraph.statuses import STATUS_OF
from chartgraph.views.graph_look import (
    CLUSTER_COLOUR_OF,
    caption_keys,
    colour_of,
    look_of,
    text_colour_on,
)
from chartgraph.views.palette import UNCLUSTERED_COLOUR

_FOLDER = "chartgraph"
_KINDS_IN_KEY = ("Patient", "Note", "Symptom", "Disease", "Medication", "Cluster")


def draws(query: SavedQuery) -> bool:
    """Whether it gives a picture rather than a table."""
    return re.search(r"^RETURN path\b(?!\.)", query.text, re.MULTILINE) is not None


def style_rules() -> dict[str, dict[str, str]]:
    """GraSS. The last matching rule wins, so the general come first."""
    rules = {
        "node": _fill(UNCLUSTERED_COLOUR) | {"border-width": "1px", "font-size": "17px"},
        "relationship": {
            "color": UNCLUSTERED_COLOUR,
            "shaft-width": "1px",
            "font-size": "8px",
            "padding": "3px",
            "text-color-external": "#000000",
            "text-color-internal": "#FFFFFF",
            "caption": "<type>",
        },
    }
    for label in sorted(LABELS, key=lambda label: label.refines is not None):
        colour, diameter = look_of(label.name)
        caption = " ".join(f"{{{key}}}" for key in caption_keys(label))
        shape = {"diameter": f"{diameter}px", "caption": caption}
        rules[f"node.{label.name}"] = _fill(colour) | shape
    for name, colour in CLUSTER_COLOUR_OF.items():
        rules[f"node.{name}"] = _fill(colour) | {"border-color": colour, "caption": "{name}"}
    # Disease clusters reuse the symptom clusters' colours, so a disease wears its own as a ring.
    ringed = rules.pop("node.Disease") | {"border-width": "6px"}
    rules["node.Disease"] = {key: value for key, value in ringed.items() if key != "border-color"}
    for relationship in RELATIONSHIPS:
        colour = colour_of(relationship.name)
        width = "1px" if colour == UNCLUSTERED_COLOUR else "2px"
        rules[f"relationship.{relationship.name}"] = {"color": colour, "shaft-width": width}
    return rules


def _fill(colour: str) -> dict[str, str]:
    text = text_colour_on(colour)
    return {"color": colour, "border-color": "#6B7280", "text-color-internal": text}


def grass_file() -> str:
    blocks = []
    for selector, rule in style_rules().items():
        values = rule | ({"caption": f'"{rule["caption"]}"'} if "caption" in rule else {})
        lines = "".join(f"  {key}: {value};\n" for key, value in values.items())
        blocks.append(f"{selector} {{\n{lines}}}\n")
    return "".join(blocks)


def favourites_zip() -> bytes:
    """For the classic Browser, which takes a favourite's title from its first line."""
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for query in saved_queries().values():
            archive.writestr(zipfile.ZipInfo(f"{_FOLDER}/{query.name}.cypher"), query.text)
    return content.getvalue()


def favourites_csv() -> str:
    """For the newer Browser and Aura's Query."""
    content = io.StringIO()
    writer = csv.writer(content, lineterminator="\n")
    writer.writerow(["name", "description", "query", "id", "parentId", "isFolder"])
    writer.writerow([_FOLDER, "", "", 0, "", "true"])
    for number, query in enumerate(saved_queries().values(), start=1):
        writer.writerow([query.title, query.description, query.text, number, 0, "false"])
    return content.getvalue()


def guide_page() -> str:
    queries = saved_queries().values()
    template, css = (
        (files("chartgraph.views") / f"browser_guide.{kind}").read_text(encoding="utf-8")
        for kind in ("html", "css")
    )
    parts = {
        "style": [f"<style>{css}</style>"],  # on each slide: Browser keeps nothing outside them
        "pictures": [_card(query) for query in queries if draws(query)],
        "tables": [_card(query) for query in queries if not draws(query)],
        "kinds": [_key(x.name, look_of(x.name).colour, x.meaning) for x in LABELS
                  if x.name in _KINDS_IN_KEY],
        "statuses": [_key(x.name, colour_of(x.name), x.meaning) for x in RELATIONSHIPS
                     if x.name in STATUS_OF],
    }  # fmt: skip
    return re.sub(r"<!--(\w+)-->", lambda slot: "\n".join(parts[slot[1]]), template)


def _card(query: SavedQuery) -> str:
    notes = [query.description]
    if examples := [each.example for each in query.parameters if each.kind]:
        shown = (" + ".join(each) if isinstance(each, list) else each for each in examples)
        notes.append(f"Example: {', '.join(shown)}.")
    if query.searches_text:
        notes.append(f"Needs the word index, which `chartgraph query {query.name}` makes once.")
    return (
        f'<div class="cg-card"><pre class="runnable" id="{query.name}">{_text(query.text)}</pre>'
        f"<div><b>{_text(query.title)}</b><br>{_text(' '.join(notes))}</div></div>"
    )


def _key(name: str, colour: str, meaning: str) -> str:
    style = f"background: {colour}; color: {text_colour_on(colour)}"
    return f'<div><span class="cg-key" style="{style}">{name}</span> {_text(meaning)}</div>'


def _text(text: str) -> str:
    # Browser cuts whatever looks like an event handler, such as "only = 1", out of a guide.
    return escape(text).replace("=", "&#61;")
