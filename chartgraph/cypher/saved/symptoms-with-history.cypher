// Symptoms that go with a family or social history
// The patient's symptoms that go with a relative's disease, or with tobacco, alcohol and the like.
WITH 'tobacco use' AS history, // concept: a relative's disease, or a habit
     20 AS top, // how many rows
     'all' AS study,
     'default' AS recipe
MATCH (:Study {name: study})-[:HAS_RUN]->(run:Run {analysis: 'associations', recipe: recipe})
MATCH (marker:Chartgraph)
MATCH (named:Concept) WHERE toLower(history) IN named.synonyms
MATCH (named)<-[:IS_A*0..]-(kind)
WITH DISTINCT kind, run, marker, top
MATCH (kind)-[edge:FAMILY_ASSOCIATED_WITH|SOCIAL_ASSOCIATED_WITH]->()
WHERE edge.score > 0 AND edge.run = run.id
WITH * ORDER BY edge.score DESC
WITH run, marker, top, collect(edge) AS edges
UNWIND edges[..top] AS edge
RETURN CASE WHEN edge:FAMILY_ASSOCIATED_WITH THEN 'family' ELSE 'social' END AS kind,
       startNode(edge).name AS history, endNode(edge).name AS symptom, edge.score AS score,
       edge.low AS low, edge.high AS high, edge.patients AS patients, edge.supported AS supported,
       run.revision <> marker.revision AS out_of_date
