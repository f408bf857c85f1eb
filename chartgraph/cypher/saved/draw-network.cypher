// Symptom network
// The pairs of symptoms that most clearly come together more often than by chance.
WITH 80 AS top, // how many pairs
     'all' AS study,
     'default' AS recipe
MATCH (:Study {name: study})-[:HAS_RUN]->(run:Run {analysis: 'clusters', recipe: recipe})
MATCH path = (:Concept)-[pair:CO_OCCURS {run: run.id}]->(:Concept)
WHERE pair.q <= 0.05 AND pair.odds_ratio > 1
WITH top, path ORDER BY pair.low DESC
WITH top, collect(path) AS paths
UNWIND paths[..top] AS path
RETURN path
