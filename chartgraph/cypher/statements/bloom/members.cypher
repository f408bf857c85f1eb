MATCH (cluster:Cluster) WHERE elementId(cluster) IN $nodes
MATCH path = (:Concept)-[:IN_CLUSTER]->(cluster)
RETURN path
