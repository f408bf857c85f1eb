UNWIND $rows AS row
CREATE (cluster:Cluster {kind: row[0], number: row[1], name: row[2], stability: row[3]})
SET cluster += $stamp
WITH cluster, row
UNWIND range(0, size(row[4]) - 1) AS place
MATCH (concept:Concept {id: row[4][place]})
CREATE (concept)-[member:IN_CLUSTER {stability: row[5][place]}]->(cluster)
SET member += $stamp
