UNWIND $rows AS row
MATCH (first:Concept {id: row.first}), (second:Concept {id: row.second})
CREATE (first)-[edge:SIMILAR_TO]->(second)
SET edge = row.properties, edge += $stamp
