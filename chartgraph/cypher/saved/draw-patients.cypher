// Patients like one patient
// The patients whose symptoms are nearest to this patient's.
WITH 'P0001' AS patient, // patient: a patient's id
     'all' AS study
MATCH (:Study {name: study})-[:HAS_RUN]->(run:Run {analysis: 'patients'})
MATCH path = (:Patient {id: patient})-[:RESEMBLES {run: run.id}]->(:Patient)
RETURN path
