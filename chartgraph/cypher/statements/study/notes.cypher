// A row a patient, with lists: far quicker to send than a row a note.
UNWIND $patients AS id
MATCH (patient:Patient {id: id})
WITH id, [(patient)-[:HAS_NOTE]->(note) | note] AS notes
RETURN id, [note IN notes | note.id], [note IN notes | toString(note.date)],
       [note IN notes | note.type],
       [key IN $keys |
         [note IN notes | coalesce(note[key], head([(note)-[:DURING]->(stay) | stay[key]]))]]
