// The place of a sentence, never a copy: it goes when its note does.
UNWIND $rows AS row
MATCH (found:Group {run: $stamp.run, name: row.group})
MATCH (note:Note) WHERE id(note) = row.node
CREATE (found)-[example:HAS_EXAMPLE]->(note)
SET example = row {.measure, .wording, .sign, .start, .end}, example += $stamp
