// Clusters
// Each symptom cluster as a dark circle, with its members in one colour.
WITH 'all' AS study,
     'default' AS recipe
MATCH (:Study {name: study})-[:HAS_RUN]->(run:Run {analysis: 'clusters', recipe: recipe})
OPTIONAL MATCH (out_of_date:Run {id: run.id}), (marker:Chartgraph)
WHERE run.revision <> marker.revision
MATCH path = (:Concept)-[:IN_CLUSTER]->(:Cluster {run: run.id})
RETURN path, out_of_date
