MATCH (patient:Patient) WHERE patient.id IN $patients
RETURN patient.id AS patient_id,
       COUNT { (patient)-[:HAS_NOTE]->() } AS notes,
       COUNT { (patient)-[:HAS_ENCOUNTER]->() } AS encounters,
       COUNT { (patient)-[:HAS_CODE]->() } AS codes
