"""The six statuses of a mention, and the relationship type that stores each."""

RELATIONSHIP_OF = {
    "present": "REPORTS",
    "absent": "DENIES",
    "possible": "SUSPECTS",
    "conditional": "ANTICIPATES",
    "historical": "RECALLS",
    "family": "FAMILY_HISTORY",
}
STATUS_OF = {relationship: status for status, relationship in RELATIONSHIP_OF.items()}

# The `source` of the mentions that chartgraph finds itself, as against imported ones.
OWN_SOURCE = "chartgraph"
