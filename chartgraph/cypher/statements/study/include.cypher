MATCH (study:Study {name: $study})
UNWIND $rows AS id
MATCH (note:Note {id: id})
CREATE (study)-[:INCLUDES]->(note)
