// A note that only mentions have named has no fingerprint, and may not have a real patient yet.
UNWIND $ids AS id
MATCH (patient)-[:HAS_NOTE]->(note:Note {id: id})
WITH id, patient, note, note.fingerprint AS fingerprint
RETURN collect(id),
       collect(CASE WHEN fingerprint IS NULL AND note.unassigned IS NOT NULL THEN '' ELSE patient.id END),
       collect(coalesce(fingerprint, '')), collect(note.length IS NOT NULL)
