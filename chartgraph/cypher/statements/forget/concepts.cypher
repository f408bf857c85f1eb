MATCH (concept:Concept) WHERE concept.id IN $concepts
DETACH DELETE concept
