"""Look a term up, and keep the user's own terms in a home."""

import shutil
import tempfile
from collections.abc import Sequence
from difflib import get_close_matches
from pathlib import Path
from typing import TYPE_CHECKING

from chartgraph.errors import ChartgraphError
from chartgraph.extraction.vocabulary import Concept, Vocabulary, load_vocabulary
from chartgraph.extraction.vocabulary.user_files import sources_in
from chartgraph.loaders.code_systems import system_named
from chartgraph.server import Home

if TYPE_CHECKING:
    import pandas as pd

_COLUMNS = ("concept_id", "concept", "type", "is_a", "tags", "codes", "wordings")


def remembered_files(home: Home) -> list[Path]:
    """The home's copies of the user's vocabulary files, in the order in which they apply."""
    return sorted(home.vocabulary.glob("[0-9]*/[!.]*"))


def remember(home: Home, files: Sequence[Path]) -> None:
    """Keep copies of these files in place of the former ones. With none, forget them all."""
    sources = sources_in(files)
    home.create()
    # The files may be the former copies themselves, so those go last.
    with tempfile.TemporaryDirectory(dir=home.path) as scratch:
        copies = Path(scratch, "new")
        copies.mkdir()
        for number, source in enumerate(sources, 1):
            folder = copies / f"{number:03}"
            folder.mkdir()
            for path in source:
                shutil.copyfile(path, folder / path.name.lstrip("."))
        if home.vocabulary.exists():
            home.vocabulary.rename(Path(scratch, "former"))
        copies.rename(home.vocabulary)


def look_up(term: str, files: Sequence[Path] = (), kinds: bool = False) -> "pd.DataFrame":
    """The concept that a wording, id or code names, and with `kinds` all that are a kind of it."""
    import pandas as pd

    vocabulary = load_vocabulary(files)
    concepts = _named(vocabulary, term.strip())
    if kinds:
        wanted = {concept.id for concept in concepts}
        concepts += [c for c in vocabulary.concepts.values() if wanted & vocabulary.ancestors(c.id)]
    rows = [
        (
            *(concept.id, concept.name, concept.type),
            [vocabulary.concepts[parent].name for parent in concept.parents],
            *map(list, (concept.tags, concept.xrefs, concept.synonyms)),
        )
        for concept in concepts
    ]
    return pd.DataFrame(rows, columns=_COLUMNS)


def _named(vocabulary: Vocabulary, term: str) -> list[Concept]:
    if concept := vocabulary.find(term):
        return [concept]
    system, _, code = term.rpartition(":")
    if any(map(str.isdigit, code)):
        system = system or ("ICD9" if code[0].isdigit() else "ICD10")
        if found := vocabulary.concepts_for_code(system_named(system), code):
            return [vocabulary.concepts[each] for each in found]
    close = get_close_matches(term.lower(), {each.text for each in vocabulary.terms}, cutoff=0.75)
    remedy = f"The nearest are: {', '.join(close)}." if close else "Add it with --vocabulary."
    raise ChartgraphError(f'The vocabulary has no "{term}". {remedy}')
