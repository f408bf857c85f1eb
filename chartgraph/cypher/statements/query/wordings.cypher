MATCH (concept:Concept) RETURN concept.name AS name, concept.synonyms AS synonyms
