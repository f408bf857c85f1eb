// Timeline of a patient
// One patient's first notes by date, with what each reports, denies, suspects and recalls.
WITH 'P0001' AS patient, // patient: a patient's id
     10 AS notes, // how many notes
     'all' AS study
MATCH (person:Patient {id: patient})-[:HAS_NOTE]->(note:Note)
WHERE study = 'all' OR EXISTS { (:Study {name: study})-[:INCLUDES]->(note) }
WITH notes, person, note ORDER BY note.date, note.time, note.id
WITH notes, person, collect(note) AS dated
UNWIND dated[..notes] AS note
MATCH path = (person)-[:HAS_NOTE]->(note)
             -[:REPORTS|DENIES|SUSPECTS|ANTICIPATES|RECALLS|FAMILY_HISTORY*0..1]->()
RETURN path
