// Symptom clusters, drawn
// Each cluster with its symptoms, joined where two come together beyond chance.
// A symptom shows at most its three strongest such links.
WITH 'all' AS study,
     'default' AS recipe
MATCH (:Study {name: study})-[:HAS_RUN]->(run:Run {analysis: 'clusters', recipe: recipe})
MATCH (cluster:Cluster {run: run.id})<-[member:IN_CLUSTER]-(symptom:Concept)
RETURN cluster, member, symptom, COLLECT {
  MATCH (symptom)-[edge:CO_OCCURS {run: run.id}]-(other:Concept)
  WHERE edge.q < 0.05 AND edge.odds_ratio > 1
    AND EXISTS { (other)-[:IN_CLUSTER {run: run.id}]->() }
  RETURN edge ORDER BY edge.correlation DESC LIMIT 3
} AS links
ORDER BY cluster.number, symptom.name
