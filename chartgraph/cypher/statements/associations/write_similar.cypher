UNWIND $rows AS row
MATCH (one:Concept {id: row[0]})
MATCH (other:Concept {id: row[1]})
CREATE (one)-[similar:SIMILAR_TO {score: row[2]}]->(other)
SET similar += $stamp
