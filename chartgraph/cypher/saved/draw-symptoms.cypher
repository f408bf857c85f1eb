// Symptoms of a disease
// The symptoms most strongly associated with a disease or drug.
WITH 'heart failure' AS disease, // concept: a disease's or drug's name or synonym
     'all' AS study,
     'default' AS recipe
MATCH (:Study {name: study})-[:HAS_RUN]->(run:Run {analysis: 'associations', recipe: recipe})
OPTIONAL MATCH (out_of_date:Run {id: run.id}), (marker:Chartgraph)
WHERE run.revision <> marker.revision
MATCH (concept:Concept) WHERE toLower(disease) IN concept.synonyms
MATCH path = (concept)-[link:ASSOCIATED_WITH {run: run.id}]->(:Symptom)
WHERE link.score > 0 AND coalesce(link.supported, true)
RETURN path, out_of_date ORDER BY link.score DESC LIMIT 25
