"""The less common drugs, from the dictionary of the drug-named-entity-recognition package."""

import pickle
import re
from typing import Any

from chartgraph.extraction.vocabulary.builder import Builder
from chartgraph.extraction.vocabulary.cleaning import is_safe_wording
from chartgraph.extraction.vocabulary.model import Concept, Term

# The stems of international nonproprietary names that tell a drug's class.
_CLASS_OF_STEM = {
    "pril": "cg:ace_inhibitor", "sartan": "cg:angiotensin_receptor_blocker",
    "olol": "cg:beta_blocker", "dipine": "cg:calcium_channel_blocker", "vastatin": "cg:statin",
    "prazole": "cg:proton_pump_inhibitor", "cillin": "cg:penicillin_antibiotic",
    "floxacin": "cg:fluoroquinolone", "penem": "cg:carbapenem", "conazole": "cg:antifungal",
    "cycline": "cg:tetracycline_antibiotic", "vir": "cg:antiviral", "azepam": "cg:benzodiazepine",
    "triptan": "cg:triptan", "setron": "cg:antiemetic", "gliptin": "cg:dpp_4_inhibitor",
    "gliflozin": "cg:sglt2_inhibitor", "dronate": "cg:bisphosphonate", "mab": "cg:biologic_drug",
    "caine": "cg:local_anesthetic", "platin": "cg:platinum_chemotherapy", "taxel": "cg:taxane",
    "rubicin": "cg:anthracycline", "tecan": "cg:chemotherapy", "mustine": "cg:chemotherapy",
    "parib": "cg:targeted_therapy", "ciclib": "cg:targeted_therapy", "coxib": "cg:nsaid",
    "profen": "cg:nsaid", "fentanil": "cg:opioid", "parin": "cg:anticoagulant",
    "xaban": "cg:anticoagulant", "thiazide": "cg:thiazide", "terol": "cg:bronchodilator",
}  # fmt: skip
_STEMS = tuple(_CLASS_OF_STEM)
_ONE_WORD = re.compile(r"[a-z]{6,}")
# Many brands are ordinary words or people's names, so they count only beside a prescription.
_PRESCRIBING = (
    *("mg", "mcg", "daily", "tablet", "tablets", "bid", "tid", "prn", "dose", "cream", "drops"),
    *("medications", "meds", "taking", "takes", "prescribed", "prescription", "started"),
)


def add_drugs(builder: Builder, pickled: bytes) -> None:
    dictionary = pickle.loads(pickled)
    drugs = {}
    for name, facts in dictionary["drug_canonical_to_data"].items():
        if _ONE_WORD.fullmatch(name) and (entry := _entry(name, facts, builder)):
            drugs[name] = builder.join(entry)
    for brand, facts in dictionary["drug_variant_to_variant_data"].items():
        if not facts.get("is_brand") or not _ONE_WORD.fullmatch(brand) or builder.knows(brand):
            continue
        # The brand of a mixture is listed under each of its ingredients.
        names = dictionary["drug_variant_to_canonical"].get(brand, ())
        if len(names) == 1 and names[0] in drugs and is_safe_wording(brand):
            builder.claim(Term(brand.capitalize(), drugs[names[0]], True, _PRESCRIBING))


def _entry(name: str, facts: dict[str, Any], builder: Builder) -> Concept | None:
    """Only what patients are given: the dictionary also holds foods, genes and lab analytes."""
    xrefs = (f"DRUGBANK:{facts['drugbank_id']}",) if "drugbank_id" in facts else ()
    stem = name.endswith(_STEMS) and not name.endswith("sterol")
    is_given = (stem and xrefs) or "medline_plus_id" in facts or "nhs_url" in facts
    if not is_given or not is_safe_wording(name):
        return None
    owner = builder.owner(name)
    if builder.knows(name) and (not owner or builder.concepts[owner].type != "medication"):
        return None
    parents = tuple(_CLASS_OF_STEM[end] for end in _STEMS if stem and name.endswith(end))
    return Concept(f"drug:{name}", name, "medication", parents, (name,), xrefs)
