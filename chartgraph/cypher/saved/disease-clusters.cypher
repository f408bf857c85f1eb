// Disease clusters
// Diseases that keep the same company, commonest first, and how well each cluster holds.
WITH 'all' AS study,
     'default' AS recipe
MATCH (:Study {name: study})-[:HAS_RUN]->(run:Run {analysis: 'associations', recipe: recipe})
MATCH (marker:Chartgraph)
MATCH (run)-[embeds:EMBEDS]->(disease)-[:IN_CLUSTER]->(cluster:Cluster {kind: 'disease'})
WHERE cluster.run = run.id
WITH * ORDER BY embeds.patients DESC, disease.name
RETURN cluster.number AS cluster, cluster.name AS name, cluster.stability AS stability,
       collect(disease.name) AS diseases, run.revision <> marker.revision AS out_of_date
ORDER BY cluster
