UNWIND $patients AS id
MATCH (patient:Patient {id: id})
RETURN id, [(patient)-[:HAS_NOTE]->(note) WHERE note.length IS NOT NULL |
            [note.id, note.date, note.time, note.text, coalesce(note.copied_spans, [])]]
