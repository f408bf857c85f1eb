// First and last mention of a concept
// For each patient whose notes report it or one of its kinds: the first and last date, and the
// first note after those that denies it.
WITH 'nausea' AS concept, // concept: a symptom, disease or drug
     'all' AS study
MATCH (named:Concept) WHERE toLower(concept) IN named.synonyms
MATCH (named)<-[:IS_A*0..]-(kind)
WITH study, kind, max(kind = named) AS is_named
MATCH (kind)<-[mention:REPORTS|DENIES]-(note)<-[:HAS_NOTE]-(patient)
// To deny one kind of pain is not to deny pain.
WHERE (mention:REPORTS OR is_named)
  AND (study = 'all' OR EXISTS { (note)<-[:INCLUDES]-(:Study {name: study}) })
WITH patient, collect(DISTINCT CASE WHEN mention:REPORTS THEN note END) AS reports,
     min(CASE WHEN mention:REPORTS THEN note.date END) AS first,
     max(CASE WHEN mention:REPORTS THEN note.date END) AS last,
     collect(CASE WHEN mention:DENIES THEN note.date END) AS denials
WHERE size(reports) > 0
RETURN patient.id AS patient, first, last, size(reports) AS notes,
       reduce(soonest = null, day IN denials |
         CASE WHEN day > last AND coalesce(day < soonest, true) THEN day ELSE soonest END
       ) AS then_denied
ORDER BY patient
