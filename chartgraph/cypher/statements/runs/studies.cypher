MATCH (study:Study) RETURN study.name AS name ORDER BY name
