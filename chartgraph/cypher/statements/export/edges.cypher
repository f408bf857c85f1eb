MATCH (:Study {name: $study})-[:HAS_RUN]->(run:Run {recipe: $recipe})
WITH collect(run.id) AS runs
MATCH (source:Concept)-[edge]->(target)
WHERE type(edge) IN $types AND edge.run IN runs
RETURN source.id, target.id, type(edge), properties(edge)
