// Patients like one patient
// The patients whose symptoms are nearest to this patient's.
WITH 'P0001' AS patient, // patient: a patient's id
     'all' AS study
MATCH (:Study {name: study})-[:HAS_RUN]->(run:Run {analysis: 'patients'})
OPTIONAL MATCH (out_of_date:Run {id: run.id}), (marker:Chartgraph)
WHERE run.revision <> marker.revision
MATCH path = (:Patient {id: patient})-[:RESEMBLES {run: run.id}]->(:Patient)
RETURN path, out_of_date
