MATCH (concept:Concept)
RETURN concept.id AS id, concept.name AS name, concept.type AS type
