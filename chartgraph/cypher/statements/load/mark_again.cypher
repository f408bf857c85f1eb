UNWIND $rows AS row
MATCH (note:Note {id: row.id})
SET note.copied_spans = row.copied_spans
WITH note
MATCH (note)-[mention {source: 'chartgraph'}]->(:Concept)
DELETE mention
