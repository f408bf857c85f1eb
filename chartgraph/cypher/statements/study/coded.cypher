// A code with no date of its own takes the first day of its encounter.
UNWIND $codes AS wanted
MATCH (code:Code {system: wanted.system, code: wanted.code})<-[recorded:HAS_CODE]-(patient)
OPTIONAL MATCH (encounter:Encounter {id: recorded.encounter_id})
RETURN code.system AS system, code.code AS code, code.name AS name, patient.id AS id,
       toString(min(coalesce(recorded.date, encounter.start))) AS date
