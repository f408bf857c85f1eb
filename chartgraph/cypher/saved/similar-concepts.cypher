// Diseases or symptoms like this one
// Those that keep the same company in the notes, for a concept and its kinds.
WITH 'heart failure' AS concept, // concept: a disease or symptom
     'all' AS study,
     'default' AS recipe
MATCH (:Study {name: study})-[:HAS_RUN]->(run:Run {analysis: 'associations', recipe: recipe})
MATCH (marker:Chartgraph)
MATCH (named:Concept) WHERE toLower(concept) IN named.synonyms
MATCH (named)<-[:IS_A*0..]-(kind)-[edge:SIMILAR_TO]-(other) WHERE edge.run = run.id
RETURN DISTINCT kind.name AS concept, other.name AS similar, edge.score AS score,
       run.revision <> marker.revision AS out_of_date
ORDER BY score DESC, concept, similar
