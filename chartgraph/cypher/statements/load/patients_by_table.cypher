// A patient with more than an id has been in a table of patients.
MATCH (patient:Patient)
WITH patient, patient.id AS id
RETURN collect(CASE WHEN EXISTS { (patient)-[:HAS_NOTE]->() } THEN id END) AS notes,
       collect(CASE WHEN size(keys(patient)) > 1 THEN id END) AS patients,
       collect(CASE WHEN EXISTS { (patient)-[:HAS_ENCOUNTER]->() } THEN id END) AS encounters,
       collect(CASE WHEN EXISTS { (patient)-[:HAS_CODE]->() } THEN id END) AS codes
