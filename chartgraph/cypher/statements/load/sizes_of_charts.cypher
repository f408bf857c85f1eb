UNWIND $patients AS id
MATCH (:Patient {id: id})-[:HAS_NOTE]->(note)
RETURN id, sum(note.length)
