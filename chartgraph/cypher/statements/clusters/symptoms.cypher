MATCH (:Run {id: $run})-[embeds:EMBEDS]->(concept:Concept)
OPTIONAL MATCH (concept)-[member:IN_CLUSTER {run: $run}]->(cluster:Cluster)
RETURN concept.name AS symptom, embeds.notes AS notes, embeds.patients AS patients,
       cluster.number AS cluster, member.stability AS stability, member.centrality AS centrality,
       member.bridging AS bridging, embeds.wordings AS wordings, concept.id AS concept_id,
       embeds.embedding AS embedding
ORDER BY cluster, notes DESC, symptom
