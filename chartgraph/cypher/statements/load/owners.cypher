// A note that only mentions have named may not have a real patient yet.
UNWIND $ids AS id
MATCH (patient)-[:HAS_NOTE]->(note:Note {id: id})
RETURN collect(id), collect(CASE WHEN note.unassigned THEN '' ELSE patient.id END),
       collect(coalesce(note.fingerprint, ''))
