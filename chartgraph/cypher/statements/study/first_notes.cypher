MATCH (patient:Patient)
WHERE patient.birth_date IS NOT NULL OR patient.birth_year IS NOT NULL
MATCH (patient)-[:HAS_NOTE]->(note)
RETURN patient.id AS id, toString(min(note.date)) AS date
