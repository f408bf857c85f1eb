UNWIND $rows AS row
MATCH (former)-[has:HAS_NOTE]->(note:Note {id: row.id})
SET note.date = coalesce(note.date, row.date)
WITH former, has, note, row WHERE note.unassigned AND row.patient IS NOT NULL
REMOVE note.unassigned
DELETE has
MERGE (patient:Patient {id: row.patient})
CREATE (patient)-[:HAS_NOTE]->(note)
WITH former WHERE size(keys(former)) = 1 AND NOT (former)-[:HAS_NOTE|HAS_CODE|HAS_ENCOUNTER]->()
DETACH DELETE former
