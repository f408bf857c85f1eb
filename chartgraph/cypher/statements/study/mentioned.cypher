// "History of diabetes" shows that the patient has it, but not when it began.
MATCH (named:Concept)<-[:IS_A*0..]-(concept:Concept)
WHERE $name IN named.synonyms
WITH DISTINCT concept
MATCH (concept)<-[mention:REPORTS|RECALLS]-(note)<-[:HAS_NOTE]-(patient)
WHERE mention:REPORTS OR 'chronic' IN concept.tags
RETURN patient.id AS id, toString(min(CASE WHEN mention:REPORTS THEN note.date END)) AS date
