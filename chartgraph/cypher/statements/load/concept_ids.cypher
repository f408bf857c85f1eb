MATCH (concept:Concept) RETURN concept.id
