"""Join the sources, the most trusted first."""

import bz2
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from chartgraph.extraction.vocabulary import packages
from chartgraph.extraction.vocabulary.builder import Builder
from chartgraph.extraction.vocabulary.curated import add_curated
from chartgraph.extraction.vocabulary.drugs import add_drugs
from chartgraph.extraction.vocabulary.icd import add_icd10
from chartgraph.extraction.vocabulary.obo import add_obo
from chartgraph.extraction.vocabulary.umls import add_umls


def built_in() -> Builder:
    builder = Builder()
    # Unpacking lets go of the interpreter, so a second core does it meanwhile.
    with ThreadPoolExecutor(1) as pool:
        drugs = pool.submit(bz2.decompress, packages.drugs_file().read_bytes())
        add_curated(builder)
        # ICD-10 goes before HPO, which does not tell diseases from symptoms.
        add_icd10(builder, packages.icd10_file())
        add_obo(builder, packages.hpo_file())
        add_drugs(builder, drugs.result())
    return builder


def add_user_sources(builder: Builder, sources: Sequence[tuple[Path, ...]]) -> None:
    for path, *others in sources:
        if others:
            add_umls(builder, path, *others)
        elif path.suffix.lower() == ".obo":
            add_obo(builder, path)
        else:
            # The table readers are slow to import, and most runs need none.
            from chartgraph.extraction.vocabulary.user_table import apply_table

            apply_table(builder, path)
