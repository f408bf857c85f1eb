// Sizes and clusters are this study's, where a concept's own properties are the shown study's.
MATCH (:Study {name: $study})-[:HAS_RUN]->(run:Run {recipe: $recipe})-[embeds:EMBEDS]->(concept)
OPTIONAL MATCH (concept)-[:IN_CLUSTER]->(cluster:Cluster {run: run.id})
// Where both analyses place a symptom, the symptom clusters have the last word.
WITH * ORDER BY run.analysis = 'clusters' DESC
WITH concept, collect({patients: embeds.patients, cluster: cluster.number,
                       cluster_name: cluster.name})[0] AS found
RETURN concept.id AS id, found
