MATCH (patient:Patient)-[:HAS_NOTE]->(note)
RETURN patient.id, sum(note.length + $note_weight)
