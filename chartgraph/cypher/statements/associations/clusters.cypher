MATCH (concept:Concept)-[member:IN_CLUSTER]->(cluster:Cluster {run: $run})
MATCH (:Run {id: $run})-[embeds:EMBEDS]->(concept)
RETURN cluster.kind AS kind, cluster.number AS cluster, cluster.name AS name,
       cluster.stability AS cluster_stability, concept.name AS concept,
       embeds.patients AS patients, member.stability AS stability
ORDER BY kind, cluster, patients DESC, concept
