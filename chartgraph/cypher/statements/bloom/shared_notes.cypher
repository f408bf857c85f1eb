MATCH (concept:Concept) WHERE elementId(concept) IN $nodes
MATCH path = (note:Note)-[:REPORTS]->(concept)
WITH note, collect(path) AS paths, count(DISTINCT concept) AS reported
WHERE reported = size($nodes)
WITH paths LIMIT 50
UNWIND paths AS path
RETURN path
