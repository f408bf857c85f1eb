UNWIND $rows AS row
MATCH (note:Note {id: row[0]}), (concept:Concept {id: row[2]})
CALL (note, concept, row) { MATCH (note)-[former {source: row[1]}]->(concept) DELETE former }
UNWIND row[3] AS edge
CREATE (note)-[mention:$(edge[0])]->(concept)
SET mention = edge[1]
