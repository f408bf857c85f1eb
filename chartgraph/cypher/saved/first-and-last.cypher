// First and last mention of a concept
// For each patient whose notes report it or one of its kinds: the first and last date, and the
// first note after those that denies it.
WITH 'nausea' AS concept, // concept: a symptom, disease or drug
     'all' AS study
MATCH (named:Concept) WHERE toLower(concept) IN named.synonyms
MATCH (named)<-[:IS_A*0..]-(kind)
WITH study, collect(DISTINCT named) AS asked, collect(DISTINCT kind) AS kinds
CALL (asked, kinds) {
  UNWIND kinds AS kind
  MATCH (kind)<-[:REPORTS]-(note)
  WITH DISTINCT note
  RETURN note, true AS reports
  UNION ALL
  // To deny one kind of pain is not to deny pain.
  UNWIND asked AS named
  MATCH (named)<-[:DENIES]-(note)
  RETURN note, false AS reports
}
MATCH (note)<-[:HAS_NOTE]-(patient)
WHERE study = 'all' OR EXISTS { (note)<-[:INCLUDES]-(:Study {name: study}) }
WITH patient, reports, CASE WHEN reports THEN note.date END AS reported,
     CASE WHEN NOT reports THEN note.date END AS denied
WITH patient, min(reported) AS first, max(reported) AS last, sum(toInteger(reports)) AS notes,
     collect(denied) AS denials
WHERE notes > 0
RETURN patient.id AS patient, first, last, notes,
       reduce(soonest = null, day IN denials |
         CASE WHEN day > last AND coalesce(day < soonest, true) THEN day ELSE soonest END
       ) AS then_denied
ORDER BY patient
