// Symptoms of a disease
// The symptoms that go with a disease and its kinds, best first. The score is the added chance
// that a day's notes give the symptom; one that is not supported could be chance.
WITH 'heart failure' AS disease, // concept: a disease
     20 AS top, // how many rows
     'all' AS study,
     'default' AS recipe
MATCH (:Study {name: study})-[:HAS_RUN]->(run:Run {analysis: 'associations', recipe: recipe})
MATCH (marker:Chartgraph)
MATCH (named:Concept) WHERE toLower(disease) IN named.synonyms
MATCH (named)<-[:IS_A*0..]-(kind)
WITH DISTINCT kind, run, marker, top
MATCH (kind)-[edge:ASSOCIATED_WITH]->() WHERE edge.score > 0 AND edge.run = run.id
WITH * ORDER BY edge.score DESC
WITH run, marker, top, collect(edge) AS edges
UNWIND edges[..top] AS edge
RETURN startNode(edge).name AS disease, endNode(edge).name AS symptom, edge.score AS score,
       edge.low AS low, edge.high AS high, edge.patients AS patients, edge.supported AS supported,
       run.revision <> marker.revision AS out_of_date
