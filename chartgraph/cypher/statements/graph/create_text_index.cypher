CREATE FULLTEXT INDEX note_text IF NOT EXISTS FOR (note:Note) ON EACH [note.text]
