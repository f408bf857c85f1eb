UNWIND $ids AS id
MATCH (patient)-[:HAS_NOTE]->(:Note {id: id})
RETURN DISTINCT patient.id AS id
