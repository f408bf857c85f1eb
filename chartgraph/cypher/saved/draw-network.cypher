// Symptom network
// The pairs of symptoms that most clearly come together more often than by chance.
WITH 80 AS top, // how many pairs
     'all' AS study,
     'default' AS recipe
MATCH (:Study {name: study})-[:HAS_RUN]->(run:Run {analysis: 'clusters', recipe: recipe})
OPTIONAL MATCH (out_of_date:Run {id: run.id}), (marker:Chartgraph)
WHERE run.revision <> marker.revision
MATCH path = (:Concept)-[pair:CO_OCCURS {run: run.id}]->(:Concept)
WHERE pair.q <= 0.05 AND pair.odds_ratio > 1
WITH top, out_of_date, path ORDER BY pair.low DESC
WITH top, out_of_date, collect(path) AS paths
UNWIND paths[..top] AS path
RETURN path, out_of_date
