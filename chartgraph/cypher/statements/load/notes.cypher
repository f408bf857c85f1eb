UNWIND $rows AS row
MERGE (patient:Patient {id: row[0]})
CREATE (patient)-[:HAS_NOTE]->(note:Note)
SET note = row[1]
