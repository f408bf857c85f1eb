// A note takes its mentions, its marks of copied text and its place in studies with it.
MATCH (patient:Patient)-[:HAS_NOTE|HAS_ENCOUNTER]->(record:Note|Encounter)
WHERE patient.id IN $patients
WITH DISTINCT record
CALL (record) { DETACH DELETE record } IN TRANSACTIONS OF 1000 ROWS
