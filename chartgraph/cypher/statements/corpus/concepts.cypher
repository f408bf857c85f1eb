MATCH (concept:Concept)
WHERE concept.type IN $types
   OR EXISTS { (concept)-[:IS_A*0..]->(above) WHERE above.id IN $listed }
RETURN concept.id AS id, concept.name AS name, concept.type AS type, concept.tags AS tags,
       COLLECT { MATCH (concept)-[:IS_A*]->(above) RETURN DISTINCT above.id } AS ancestors
ORDER BY id
