// First and last mention of everything in one chart
// Each concept that a patient's notes report, in order of onset.
WITH 'P0001' AS patient, // patient: a patient's id
     'all' AS study
MATCH (:Patient {id: patient})-[:HAS_NOTE]->(note)-[:REPORTS]->(concept)
WHERE study = 'all' OR EXISTS { (note)<-[:INCLUDES]-(:Study {name: study}) }
RETURN concept.name AS concept, concept.type AS type, min(note.date) AS first,
       max(note.date) AS last, count(DISTINCT note) AS notes
ORDER BY first, concept
