MATCH (concept:Concept)-[:IN_CLUSTER]->(cluster:Cluster {run: $run})
WHERE cluster.kind IN $types
WITH concept, cluster, $colours[(cluster.number - 1) % size($colours)] AS colour
SET concept.cluster = cluster.number, concept.cluster_name = cluster.name, concept:$(colour)
