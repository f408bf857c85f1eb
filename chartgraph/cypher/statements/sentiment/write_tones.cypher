UNWIND $rows AS row
MATCH (note:Note) WHERE id(note) = row[0]
SET note.tone = row[1]
