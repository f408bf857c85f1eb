MATCH (concept:Concept) WHERE elementId(concept) IN $nodes
MATCH path = (:Patient)-[:HAS_NOTE]->(:Note)-[:REPORTS]->(concept)
RETURN path LIMIT 50
