"""Our own data files: concepts, abbreviations, look-alikes and findings at a body site."""

import re
from collections.abc import Iterable, Iterator

from chartgraph.extraction.vocabulary.builder import Builder
from chartgraph.extraction.vocabulary.model import OWN_PREFIX, TYPES, Concept, Term
from chartgraph.extraction.vocabulary.wordings import (
    data_list,
    data_rows,
    items_in,
    slug_of,
    wordings_in,
)


def add_curated(builder: Builder) -> None:
    abbreviations = [
        Term(row["text"], row["concept"], True, items_in(row["needs"]), items_in(row["unless"]))
        for row in data_rows("abbreviations.tsv")
    ]
    # "AIDS" and "CHOP" are names, but ordinary words in lower case.
    cased = {term.text for term in abbreviations}
    listed = list(listed_concepts())
    for concept in listed:
        builder.concepts[concept.id] = concept
        name = [] if concept.name in cased else [concept.name.lower()]
        for text in (*name, *concept.synonyms):
            builder.claim(Term(text, concept.id))
    for term in (*abbreviations, *(Term(text, None) for text in data_list("look_alikes.txt"))):
        builder.claim(term)
    _add_site_findings(builder)
    # These come last, so that a wording which is written out keeps its own concept.
    for term in _variants(concept for concept in listed if concept.type == "symptom"):
        builder.claim(term)


def listed_concepts() -> Iterator[Concept]:
    for kind in TYPES:
        for row in data_rows(f"{kind}s.tsv"):
            yield Concept(
                id=row["id"],
                name=row["name"],
                type=kind,
                parents=items_in(row["parents"]),
                synonyms=tuple(wordings_in(row["wordings"])),
                xrefs=items_in(row["codes"]),
                tags=items_in(row["tags"]),
            )


def _add_site_findings(builder: Builder) -> None:
    """Cross each finding with the sites, tests or activities it fits: "knee pain", "low HDL"."""
    sites = list(data_rows("sites.tsv"))
    for finding in data_rows("site_findings.tsv"):
        general = builder.concepts[finding["concept"]]
        patterns = wordings_in(finding["wordings"])
        # A mass is vague, but a breast mass is not.
        tags = (*(tag for tag in general.tags if tag != "vague"), *items_in(finding["tags"]))
        for site in sites:
            if set(items_in(site["groups"])).isdisjoint(items_in(finding["groups"])):
                continue
            name = finding["finding"].replace("*", site["site"])
            concept_id = builder.owner(name) or OWN_PREFIX + slug_of(name)
            wider = site["part_of"] and builder.owner(
                finding["finding"].replace("*", site["part_of"])
            )
            concept = Concept(concept_id, name, general.type, (wider or general.id,), tags=tags)
            builder.concepts.setdefault(concept_id, concept)
            for word in (site["site"], *items_in(site["wordings"])):
                for pattern in patterns:
                    builder.claim(Term(pattern.replace("*", word.lower()), concept_id))


def _variants(concepts: Iterable[Concept]) -> Iterator[Term]:
    """Swap phrases that say the same, rule upon rule: "unable to urinate" gives "cannot pee"."""
    owners = {text: each.id for each in concepts for text in (each.name.lower(), *each.synonyms)}
    for rule in data_rows("variants.tsv"):
        pattern = re.compile(rule["pattern"])
        frames = {
            (found.string[: found.start()], found.string[found.end() :]): owners[found.string]
            for found in filter(None, map(pattern.search, owners))
        }
        phrases = wordings_in(rule["wordings"])
        for (before, after), concept_id in frames.items():
            for phrase in phrases:
                if (text := before + phrase + after) not in owners:
                    owners[text] = concept_id
                    yield Term(text, concept_id)
