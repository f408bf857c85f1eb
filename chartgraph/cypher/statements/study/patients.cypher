MATCH (patient:Patient)
RETURN patient.id AS id, properties(patient) AS attributes,
       COUNT { (patient)-[:HAS_NOTE]->() } AS notes
