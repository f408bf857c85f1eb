MATCH (patient:Patient)
WHERE (patient)-[:HAS_ENCOUNTER]->() AND (patient)-[:HAS_NOTE]->()
RETURN patient.id
