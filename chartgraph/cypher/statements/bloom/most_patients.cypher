MATCH (concept:Concept) RETURN coalesce(max(concept.patients), 0) AS patients
