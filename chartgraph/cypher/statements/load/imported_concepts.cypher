// A concept keeps the name and type that it first came with.
UNWIND $rows AS row
WITH row, toUpper(left(row.type, 1)) + substring(row.type, 1) AS label
WHERE NOT EXISTS { (:Concept {id: row.id}) }
CREATE (concept:Concept)
SET concept = row, concept:$(label)
