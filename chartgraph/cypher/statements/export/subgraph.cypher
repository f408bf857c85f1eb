MATCH (:Study {name: $study})-[:HAS_RUN]->(run:Run {recipe: $recipe})
WITH collect(run.id) AS runs
MATCH (source:Concept)-[edge]->(target)
WHERE type(edge) IN $types AND edge.run IN runs
// Each node is sent once, since one with an embedding is far larger than an edge.
WITH collect(DISTINCT source) + collect(DISTINCT target) AS nodes, collect(edge) AS edges
RETURN nodes, edges
