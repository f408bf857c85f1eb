MATCH (cluster:Cluster {run: $run})<-[member:IN_CLUSTER]-(concept:Concept)
WITH cluster, member, concept ORDER BY member.centrality DESC, concept.name
WITH cluster, collect(concept.name) AS symptoms,
     collect(CASE WHEN member.bridge THEN concept.name END) AS bridges
RETURN cluster.number AS cluster, cluster.name AS name, cluster.stability AS stability,
       cluster.patients AS patients, symptoms, symptoms[0] AS central, bridges
ORDER BY cluster
