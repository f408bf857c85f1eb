// Diseases for a set of symptoms
// Diseases by how many of the symptoms go with them beyond chance, then by the sum of their
// scores. It describes this cohort, and is no diagnosis.
WITH ['cough', 'wheezing', 'shortness of breath'] AS symptoms, // concepts: with commas between
     20 AS top, // how many rows
     'all' AS study,
     'default' AS recipe
MATCH (:Study {name: study})-[:HAS_RUN]->(run:Run {analysis: 'associations', recipe: recipe})
MATCH (marker:Chartgraph)
MATCH (named:Symptom) WHERE any(symptom IN symptoms WHERE toLower(symptom) IN named.synonyms)
MATCH (named)<-[:IS_A*0..]-()<-[edge:ASSOCIATED_WITH]-(disease:Disease)
WHERE edge.score > 0 AND edge.run = run.id
WITH run, marker, top, disease, named, max(edge.score) AS score, max(edge.supported) AS supported
ORDER BY score DESC
WITH run, marker, top, disease, sum(score) AS score,
     collect(CASE WHEN supported THEN named.name END) AS supported,
     collect(CASE WHEN NOT coalesce(supported, false) THEN named.name END) AS uncertain
ORDER BY size(supported) DESC, score DESC
WITH run, marker, top, collect([disease.name, score, supported, uncertain]) AS rows
UNWIND rows[..top] AS row
RETURN row[0] AS disease, row[1] AS score, row[2] AS supported, row[3] AS uncertain,
       run.revision <> marker.revision AS out_of_date
