// What goes with a symptom
// The symptoms that come with it more often than chance would have it, the surest first.
// Observed and expected count the unit shown; notes and patients are plain counts.
WITH 'nausea' AS symptom, // concept: a symptom's name or synonym
     0.05 AS max_q, // the false discovery rate to accept
     'all' AS study,
     'default' AS recipe
MATCH (:Study {name: study})-[:HAS_RUN]->(run:Run {analysis: 'clusters', recipe: recipe})
MATCH (marker:Chartgraph), (run)-[:EMBEDS]->(concept:Concept)
WHERE toLower(symptom) IN concept.synonyms
MATCH (concept)-[edge:CO_OCCURS {run: run.id}]-(other:Concept)
WHERE edge.q <= max_q AND edge.odds_ratio > 1
RETURN other.name AS symptom, edge.notes AS notes, edge.patients AS patients, edge.unit AS unit,
       edge.observed AS observed, edge.expected AS expected, edge.odds_ratio AS odds_ratio,
       edge.low AS low, edge.high AS high, edge.q AS q,
       run.revision <> marker.revision AS out_of_date
ORDER BY low DESC, symptom
