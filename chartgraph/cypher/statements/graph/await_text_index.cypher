CALL db.awaitIndex('note_text', 3600)
