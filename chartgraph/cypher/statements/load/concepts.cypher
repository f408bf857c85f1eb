UNWIND $rows AS row
MERGE (concept:Concept {id: row.id})
REMOVE concept:Symptom:Disease:Medication
WITH concept, row, toUpper(left(row.type, 1)) + substring(row.type, 1) AS label
SET concept += row, concept:$(label)
