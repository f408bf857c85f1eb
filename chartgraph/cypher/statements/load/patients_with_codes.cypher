UNWIND $codes AS code
MATCH (patient)-[:HAS_CODE]->(:Code {system: code.system, code: code.code})
RETURN DISTINCT patient.id AS id
