MATCH (study:Study {name: $study})-[:ENROLS]->(patient)
WHERE $patients IS NULL OR patient.id IN $patients
RETURN patient.id, [(patient)-[:HAS_NOTE]->(note) WHERE (note)<-[:INCLUDES]-(study) | note.id]
