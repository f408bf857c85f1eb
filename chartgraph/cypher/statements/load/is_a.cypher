UNWIND $rows AS row
MATCH (concept:Concept {id: row[0]}), (parent:Concept {id: row[1]})
MERGE (concept)-[:IS_A]->(parent)
