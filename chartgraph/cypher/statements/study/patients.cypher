MATCH (patient:Patient)
WHERE $patients IS NULL OR patient.id IN $patients
RETURN patient.id AS id, properties(patient) AS attributes,
       COUNT { (patient)-[:HAS_NOTE]->() } AS notes
