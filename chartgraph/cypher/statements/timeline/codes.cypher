MATCH (:Patient {id: $patient})-[has:HAS_CODE]->(code)
WITH has, code ORDER BY has.date, code.system, code.code
RETURN toString(has.date) AS date, code.system AS system, code.code AS code, code.kind AS kind,
       coalesce(code.name, [(code)-[:MEANS]->(concept) | concept.name][0]) AS name,
       has.value AS value, has.unit AS unit
