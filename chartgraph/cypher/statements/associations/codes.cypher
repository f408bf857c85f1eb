// A row a concept, with lists: far quicker to send than a row a code.
MATCH (concept:Concept)<-[:MEANS]-(:Code)<-[coded:HAS_CODE]-(patient:Patient)
WHERE 'chronic' IN concept.tags OR 'social' IN concept.tags
OPTIONAL MATCH (encounter:Encounter {id: coded.encounter_id})
RETURN concept.id AS concept, collect(patient.id) AS patients,
       collect(coalesce(toString(coalesce(coded.date, encounter.start)), 'NaT')) AS dates
