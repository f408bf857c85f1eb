UNWIND $patients AS patient
MATCH (:Patient {id: patient})-[has:HAS_CODE]->(code)
RETURN patient, code.system AS system, code.code AS code, has.date AS date,
       has.encounter_id AS encounter_id, has.value AS value, has.unit AS unit
