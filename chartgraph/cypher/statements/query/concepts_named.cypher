MATCH (concept:Concept) WHERE $name IN concept.synonyms RETURN concept.id AS id, concept.name AS name
