MATCH (code:Code) WHERE NOT (:Patient)-[:HAS_CODE]->(code)
DETACH DELETE code
