// Undated notes come last.
MATCH (:Patient {id: $patient})-[:HAS_NOTE]->(note)
WITH note ORDER BY note.date, note.time, note.id
RETURN note.id AS id, toString(note.date) AS date, left(toString(note.time), 5) AS time,
       note.type AS type, note.text AS text, note.tone AS tone,
       coalesce(note.copied_spans, []) AS copied_spans,
       [(note)-[mention]->(concept:Concept) WHERE $source IS NULL OR mention.source = $source |
        [concept.id, type(mention), mention.source, mention.grade,
         mention.starts, mention.ends, mention.cues, mention.copied]] AS edges
