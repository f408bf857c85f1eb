MATCH (note:Note) WHERE note.length IS NOT NULL RETURN count(note) AS notes
