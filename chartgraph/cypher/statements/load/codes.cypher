UNWIND $rows AS row
MERGE (code:Code {system: row[0].system, code: row[0].code})
SET code += row[0]
WITH code, row
CALL (code) { MATCH (code)-[means:MEANS]->() DELETE means }
UNWIND row[1] AS id
MATCH (concept:Concept {id: id})
CREATE (code)-[:MEANS]->(concept)
