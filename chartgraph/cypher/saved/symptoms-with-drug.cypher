// Symptoms that go with a drug
// For a drug, or each drug of a class: patients in whom the symptom was there before the drug's
// first mention, and in whom it was new after. An association, not a cause.
WITH 'oxaliplatin' AS drug, // concept: a drug or a class
     20 AS top, // how many rows
     'all' AS study,
     'default' AS recipe
MATCH (:Study {name: study})-[:HAS_RUN]->(run:Run {analysis: 'associations', recipe: recipe})
MATCH (marker:Chartgraph)
MATCH (named:Medication) WHERE toLower(drug) IN named.synonyms
MATCH (named)<-[:IS_A*0..]-(kind)
WITH DISTINCT kind, run, marker, top
MATCH (kind)-[edge:ASSOCIATED_WITH]->() WHERE edge.score > 0 AND edge.run = run.id
WITH * ORDER BY edge.score DESC
WITH run, marker, top, collect(edge) AS edges
UNWIND edges[..top] AS edge
RETURN startNode(edge).name AS drug, endNode(edge).name AS symptom, edge.score AS score,
       edge.low AS low, edge.high AS high, edge.patients AS patients, edge.supported AS supported,
       edge.before AS before, edge.after AS after, edge.order AS `order`,
       run.revision <> marker.revision AS out_of_date
