// Symptom clusters
// Each cluster with its symptoms, the most central first, and those that bridge to other clusters.
// Stability, from 0 to 1, is how well it holds when patients are resampled.
WITH 'all' AS study,
     'default' AS recipe
MATCH (:Study {name: study})-[:HAS_RUN]->(run:Run {analysis: 'clusters', recipe: recipe})
MATCH (marker:Chartgraph), (cluster:Cluster {run: run.id})<-[member:IN_CLUSTER]-(symptom:Concept)
WITH run, marker, cluster, member, symptom ORDER BY member.centrality DESC, symptom.name
RETURN cluster.number AS cluster, cluster.name AS name, cluster.stability AS stability,
       cluster.patients AS patients, collect(symptom.name) AS symptoms,
       collect(CASE WHEN member.bridge THEN symptom.name END) AS bridges,
       run.revision <> marker.revision AS out_of_date
ORDER BY cluster
