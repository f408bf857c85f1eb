MATCH (patient:Patient) WHERE elementId(patient) IN $nodes
MATCH path = (patient)-[:HAS_NOTE]->(note:Note)
RETURN path ORDER BY note.date LIMIT 500
