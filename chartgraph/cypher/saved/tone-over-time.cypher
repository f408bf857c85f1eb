// A patient's tone over time
// From -1, where every sentence of a note is bad news, to 1. It is blank until
// `chartgraph analyze sentiment` has read the note.
WITH 'P0001' AS patient, // patient: a patient's id
     'all' AS study
MATCH (:Patient {id: patient})-[:HAS_NOTE]->(note:Note)
WHERE study = 'all' OR EXISTS { (:Study {name: study})-[:INCLUDES]->(note) }
RETURN note.date AS date, note.id AS note_id, note.type AS note_type, note.tone AS tone
ORDER BY date, note.time, note_id
