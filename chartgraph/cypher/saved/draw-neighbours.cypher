// Neighbours of a symptom
// The symptoms that come with it more often than by chance.
WITH 'nausea' AS symptom, // concept: a symptom's name or synonym
     'all' AS study,
     'default' AS recipe
MATCH (:Study {name: study})-[:HAS_RUN]->(run:Run {analysis: 'clusters', recipe: recipe})
OPTIONAL MATCH (out_of_date:Run {id: run.id}), (marker:Chartgraph)
WHERE run.revision <> marker.revision
MATCH (concept:Concept) WHERE toLower(symptom) IN concept.synonyms
MATCH path = (concept)-[pair:CO_OCCURS {run: run.id}]-(:Concept)
WHERE pair.q <= 0.05 AND pair.odds_ratio > 1
RETURN path, out_of_date ORDER BY pair.low DESC LIMIT 25
