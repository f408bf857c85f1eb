MATCH (run:Run) WHERE NOT (:Study)-[:HAS_RUN]->(run) RETURN run.id AS id
