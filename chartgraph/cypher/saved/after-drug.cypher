// What came after a drug
// Symptoms and diseases that notes report in the days after a drug is first reported or coded.
// They are new in the patients who did not have them that day or in as many days before.
// Plain counts: nothing is tested, and after does not mean because of.
WITH 'oxaliplatin' AS drug, // concept: a drug or a class
     30 AS days, // how far on to look
     'all' AS study
MATCH (named:Concept) WHERE toLower(drug) IN named.synonyms
MATCH (named)<-[:IS_A*0..]-(kind)
WITH DISTINCT kind, days, study
CALL (kind) {
  MATCH (kind)<-[:REPORTS]-(note)<-[:HAS_NOTE]-(patient) RETURN patient, note.date AS date
  UNION ALL
  MATCH (kind)<-[:MEANS]-()<-[coded:HAS_CODE]-(patient) RETURN patient, coded.date AS date
}
WITH study, patient, duration({days: days}) AS reach, min(date) AS onset
WITH study, patient, onset, onset - reach AS start, onset + reach AS finish
MATCH (patient)-[:HAS_NOTE]->(note)
WHERE start <= note.date <= finish
// A study that begins with the drug must not make every earlier symptom look new.
WITH patient, collect(CASE WHEN note.date <= onset THEN note END) AS earlier,
     collect(CASE WHEN note.date > onset AND (
       study = 'all' OR EXISTS { (note)<-[:INCLUDES]-(:Study {name: study}) }
     ) THEN note END) AS later
WHERE size(later) > 0
WITH count(*) AS observed, collect([earlier, later]) AS charts
UNWIND charts AS chart
CALL (chart) {
  UNWIND chart[0] AS note
  MATCH (note)-[:REPORTS]->(concept)
  RETURN collect(DISTINCT concept) AS known
}
CALL (chart) {
  UNWIND chart[1] AS note
  MATCH (note)-[:REPORTS]->(concept:Symptom|Disease)
  RETURN concept, count(DISTINCT note) AS reports
}
WITH concept, observed, count(*) AS patients, sum(reports) AS notes,
     count(CASE WHEN NOT concept IN known THEN 1 END) AS new_in
RETURN concept.name AS concept, concept.type AS type, patients, new_in, observed AS of_patients,
       toFloat(patients) / observed AS share, notes
ORDER BY new_in DESC, patients DESC, concept
