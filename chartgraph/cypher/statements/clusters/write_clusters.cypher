UNWIND $rows AS row
CREATE (cluster:Cluster {kind: 'symptom'})
SET cluster += row.properties, cluster += $stamp
WITH cluster, row
UNWIND row.members AS member
MATCH (concept:Concept {id: member.id})
CREATE (concept)-[edge:IN_CLUSTER]->(cluster)
SET edge = member.properties, edge += $stamp
