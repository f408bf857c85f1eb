// The symptoms that were clustered
// Each with its notes, patients and commonest wordings, and its place in its cluster, if any.
WITH 'all' AS study,
     'default' AS recipe
MATCH (:Study {name: study})-[:HAS_RUN]->(run:Run {analysis: 'clusters', recipe: recipe})
MATCH (marker:Chartgraph), (run)-[counted:EMBEDS]->(symptom:Concept)
OPTIONAL MATCH (symptom)-[member:IN_CLUSTER {run: run.id}]->(cluster:Cluster)
RETURN cluster.number AS cluster, symptom.name AS symptom, counted.notes AS notes,
       counted.patients AS patients, counted.wordings AS wordings, member.stability AS stability,
       member.centrality AS centrality, member.bridging AS bridging,
       run.revision <> marker.revision AS out_of_date
ORDER BY cluster, notes DESC, symptom
