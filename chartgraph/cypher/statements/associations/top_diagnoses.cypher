MATCH (code:Code {kind: 'diagnosis'})<-[:HAS_CODE]-(patient:Patient)
WHERE $study = 'all' OR EXISTS { (patient)<-[:ENROLS]-(:Study {name: $study}) }
WITH code, count(DISTINCT patient) AS patients
RETURN code.system AS system, code.code AS code, code.name AS name, patients
ORDER BY patients DESC, system, code
LIMIT 10
