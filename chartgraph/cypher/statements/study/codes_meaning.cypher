// A lab test that is named after a drug or disease does not show that the patient has it.
MATCH (named:Concept)<-[:IS_A*0..]-(:Concept)<-[:MEANS]-(code:Code)
WHERE $name IN named.synonyms AND coalesce(code.kind, '') <> 'lab'
RETURN DISTINCT code.system AS system, code.code AS code
