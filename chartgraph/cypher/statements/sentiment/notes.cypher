// A row a patient, with lists: far quicker to send than a row a note. Times are in seconds.
MATCH (patient:Patient)
WHERE $study = 'all' OR EXISTS { (:Study {name: $study})-[:ENROLS]->(patient) }
WITH patient, [
  (patient)-[:HAS_NOTE]->(note)
  WHERE note.length > 0
    AND ($study = 'all' OR EXISTS { (:Study {name: $study})-[:INCLUDES]->(note) }) | note
] AS notes
WHERE size(notes) > 0
RETURN patient.id,
       [note IN notes | id(note)], [note IN notes | note.id], [note IN notes | note.type],
       [note IN notes | toString(note.date)],
       [note IN notes | note.time.hour * 3600 + note.time.minute * 60 + note.time.second],
       [note IN notes | note.encounter_id], [note IN notes | note.length],
       [key IN $keys | [note IN notes | note[key]]]
