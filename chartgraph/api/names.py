"""Find the concept or patient that a user typed."""

from chartgraph.cypher.graph import Graph
from chartgraph.errors import ChartgraphError
from chartgraph.messages import log
from chartgraph.server import Home


def concept_wording(graph: Graph, typed: str) -> str:
    """A wording that is among the `synonyms` of the concept meant."""
    wording = " ".join(typed.lower().split())
    if graph.read("query/concepts_named", name=wording):
        return wording
    concept_id = _read_as_note(graph, typed)
    if concept_id is None:
        raise ChartgraphError(f"No concept is called {typed!r}.{_suggestions(graph, wording)}")
    if found := graph.read("query/concepts_named", name=concept_id.lower()):
        log.info(f"Taking {typed!r} as {found[0]['name']}.")
    else:
        log.warning(f"No note or code in this graph has {typed!r}.")
    return concept_id.lower()


def patient_id(graph: Graph, typed: str) -> str:
    typed = typed.strip()
    found = graph.read("query/patient", id=typed) or graph.read(
        "query/patients_in_any_case", id=typed
    )
    if len(found) != 1:
        raise ChartgraphError(
            "No patient has that id. To see some ids: "
            'chartgraph query "MATCH (p:Patient) RETURN p.id LIMIT 10"'
        )
    return str(found[0]["id"])


def _read_as_note(graph: Graph, typed: str) -> str | None:
    """Extraction knows inflections and spellings that no list of synonyms holds."""
    from chartgraph.api.vocabulary import remembered_files
    from chartgraph.extraction import load_extractor

    extractor = load_extractor(remembered_files(Home(graph.home)))
    if concept := extractor.vocabulary.find(typed):
        return concept.id
    name = typed.strip()
    whole = [m for m in extractor.extract_many([name])[0] if (m.start, m.end) == (0, len(name))]
    return whole[0].concept_id if len(whole) == 1 else None


def _suggestions(graph: Graph, wording: str) -> str:
    from rapidfuzz import fuzz, process

    name_of = {
        synonym: row["name"] for row in graph.read("query/wordings") for synonym in row["synonyms"]
    }
    close = process.extract(wording, list(name_of), scorer=fuzz.ratio, limit=20, score_cutoff=65)
    holding = sorted((name for name in name_of.values() if wording in name.lower()), key=len)
    names = list(dict.fromkeys([name_of[synonym] for synonym, _, _ in close] + holding))
    return f" Did you mean: {', '.join(names[:5])}?" if names else " Try another wording."
