"""Which columns identify a person."""

import re

from chartgraph.loaders.headers import snake_case

_IDENTIFYING = re.compile(
    r"(^|_)(addr|add_line|street|city|town|zip|zipcode|post_?code|postal|birth_?place|lat|lon"
    r"|latitude|longitude|tel|mobile|fax|e_?mail|ssn|social_security|nhs_?(no|num|number)|nino"
    r"|national_?(id|identifier|no|number|insurance)|passport|drivers?|licen[cs]e|mrn|next_of_kin"
    r"|nok|spouse|guardian|guarantor|soc_?sec|health_?card"
    r"|medical_record|emergency_contact|surname|forenames?|maiden|initials|[fl]name"
    r"|(first|last|middle|given|family|full|nick|user|pat|patient|pt)names?"
    r"|(account|insurance|policy|member|medicare|medicaid|hospital|record|contact|cell|chi)"
    r"_(no|num|number))\d*(_|$)|address|phone|^(first|last|middle|nhs|cell|patient)$"
)
# A "name" is a person's unless the header says that it is a thing's.
_THING = re.compile(
    r"(^|_)(note|doc_|document|report_|type|template|form_|drug|med_|medication|regimen|diagnos|dx"
    r"|disease|proc|test|lab|dept|department|unit|ward|clinic_|site|hospital|facility|service"
    r"|specialty|study|arm|group|cohort|event|visit|race|ethnic|language|status|categor|concept"
    r"|symptom)"
)
# And it is one's again where a person stands next to it, as in "study participant name".
_PERSON = re.compile(
    r"(^|_)(first|last|middle|given|family|full|pat|patient|pt|participant|subject|author|user"
    r"|provider|prov|physician|doctor|clinician|nurse|contact|by)_names?\d*(_|$)"
)
_CONTACT = re.compile(
    r"[^@\s]+@[^@\s]+\.[a-z]+|\d{3}-\d\d-\d{4}|(\+\d{1,3} ?)?\(?\d{3}\)?[-. ]\d{3}[-. ]\d{4}"
)


def is_identifying_header(header: str) -> bool:
    name = snake_case(header)
    if re.search(r"(^|_)names?\d*(_|$)", name):
        return bool(_PERSON.search(name)) or not _THING.search(name)
    return bool(_IDENTIFYING.search(name))


def is_identifying_value(cell: str) -> bool:
    """An email address, or a telephone or social security number, under any header."""
    return len(cell) < 100 and bool(_CONTACT.fullmatch(cell))
