// Clusters
// Each symptom cluster as a dark circle, with its members in one colour.
WITH 'all' AS study,
     'default' AS recipe
MATCH (:Study {name: study})-[:HAS_RUN]->(run:Run {analysis: 'clusters', recipe: recipe})
MATCH path = (:Concept)-[:IN_CLUSTER]->(:Cluster {run: run.id})
RETURN path
