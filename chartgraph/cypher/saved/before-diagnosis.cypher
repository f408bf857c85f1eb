// What came before a diagnosis
// What notes report in the days before a disease is first reported or coded, that day left out.
// The share is of the patients who have a note in those days. Plain counts: nothing is tested.
WITH 'colorectal cancer' AS disease, // concept: a disease
     90 AS days, // how far back to look
     'all' AS study
MATCH (named:Concept) WHERE toLower(disease) IN named.synonyms
MATCH (named)<-[:IS_A*0..]-(kind)
WITH DISTINCT kind, days, study
CALL (kind) {
  MATCH (kind)<-[:REPORTS]-(note)<-[:HAS_NOTE]-(patient) RETURN patient, note.date AS date
  UNION ALL
  MATCH (kind)<-[:MEANS]-()<-[coded:HAS_CODE]-(patient) RETURN patient, coded.date AS date
}
WITH study, days, patient, min(date) AS onset
WITH study, patient, onset, onset - duration({days: days}) AS start
MATCH (patient)-[:HAS_NOTE]->(note)
WHERE start <= note.date < onset
  AND (study = 'all' OR EXISTS { (note)<-[:INCLUDES]-(:Study {name: study}) })
WITH patient, collect(note) AS notes
WITH count(*) AS observed, collect(notes) AS charts
UNWIND charts AS notes
CALL (notes) {
  UNWIND notes AS note
  MATCH (note)-[:REPORTS]->(concept)
  RETURN concept, count(DISTINCT note) AS reports
}
WITH concept, observed, count(*) AS patients, sum(reports) AS notes
RETURN concept.name AS concept, concept.type AS type, patients, observed AS of_patients,
       toFloat(patients) / observed AS share, notes
ORDER BY patients DESC, concept
