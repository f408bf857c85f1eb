UNWIND $rows AS row
MERGE (patient:Patient {id: row[0]})
MERGE (encounter:Encounter {id: row[1].id})
SET encounter += row[1]
MERGE (patient)-[:HAS_ENCOUNTER]->(encounter)
