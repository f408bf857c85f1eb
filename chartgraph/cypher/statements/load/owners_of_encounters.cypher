UNWIND $ids AS id
MATCH (patient)-[:HAS_ENCOUNTER]->(:Encounter {id: id})
RETURN collect(id), collect(patient.id), collect(''), collect(false)
