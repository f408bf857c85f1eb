UNWIND $rows AS row
MERGE (patient:Patient {id: row[0]})
SET patient += row[1]
