"""Which columns identify a person."""

import re

from chartgraph.loaders.headers import snake_case

_IDENTIFYING = re.compile(
    r"(^|_)(addr|add_line|street|city|town|zip|zipcode|post_?code|postal|birth_?place|lat|lon"
    r"|latitude|longitude|tel|mobile|fax|e_?mail|ssn|social_security|nhs_?(no|num|number)|nino"
    r"|national_?(id|identifier|no|number|insurance)|passport|drivers?|licen[cs]e|mrn|next_of_kin"
    r"|medical_record|emergency_contact|surname|forenames?|maiden|initials|[fl]name"
    r"|(first|last|middle|given|family|full|nick|user|pat|patient|pt)names?"
    r"|(account|insurance|policy|member|medicare|medicaid|hospital|record|contact|cell)"
    r"_(no|num|number))\d*(_|$)|address|phone|^(first|last|middle|nhs|cell|patient)$"
)
# A "name" is a person's unless the header says that it is a thing's.
_THING = re.compile(
    r"note|doc_|document|report|type|template|form|drug|med_|medication|regimen|diagnos|dx|disease"
    r"|proc|test|lab|dep(t|artment)|unit|ward|clinic_|site|hospital|facility|service|specialty"
    r"|study|arm|group|cohort|event|visit|race|ethnic|language|status|categor|concept|symptom"
)
_CONTACT = re.compile(
    r"[^@\s]+@[^@\s]+\.[a-z]+|\d{3}-\d\d-\d{4}|(\+\d{1,3} ?)?\(?\d{3}\)?[-. ]\d{3}[-. ]\d{4}"
)


def is_identifying_header(header: str) -> bool:
    name = snake_case(header)
    if re.search(r"(^|_)names?\d*(_|$)", name):
        return not _THING.search(name)
    return bool(_IDENTIFYING.search(name))


def is_identifying_value(cell: str) -> bool:
    """An email address, or a telephone or social security number, under any header."""
    return len(cell) < 100 and bool(_CONTACT.fullmatch(cell))
