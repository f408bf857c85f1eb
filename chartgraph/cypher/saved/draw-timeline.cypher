// Timeline of a patient
// One patient's first 200 notes by date, with the symptoms of the earliest.
// Double-click any other note to open it.
WITH 'P0001' AS patient, // patient: a patient's id
     3 AS opened, // how many notes to draw with their symptoms
     'all' AS study
MATCH (person:Patient {id: patient})-[:HAS_NOTE]->(note:Note)
WHERE study = 'all' OR EXISTS { (:Study {name: study})-[:INCLUDES]->(note) }
WITH opened, person, note ORDER BY note.date, note.time, note.id LIMIT 200
WITH opened, person, collect(note) AS notes
UNWIND notes AS note
MATCH path = (person)-[:HAS_NOTE]->(note)-[*0..1]->(last)
WHERE last = note OR (last:Symptom AND note IN notes[..opened])
RETURN path
