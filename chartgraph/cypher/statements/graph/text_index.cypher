SHOW FULLTEXT INDEXES YIELD name WHERE name = 'note_text'
