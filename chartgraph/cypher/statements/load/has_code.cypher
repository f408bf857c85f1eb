UNWIND $rows AS row
WITH row[0] AS id, row[1] AS given
MATCH (code:Code {system: given.system, code: given.code})
MERGE (patient:Patient {id: id})
CREATE (patient)-[:HAS_CODE {
  date: given.date, encounter_id: given.encounter_id, value: given.value, unit: given.unit
}]->(code)
