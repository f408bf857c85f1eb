UNWIND $rows AS row
MATCH (former)-[has:HAS_NOTE]->(note:Note {id: row[1].id})
// Its own mentions and survey answers are written again after this.
CALL (note) {
  MATCH (note)-[mention]->(:Concept)
  WHERE mention.source IN ['chartgraph', 'survey']
  DELETE mention
}
// Another tool's mentions stay, but no longer point into a text that has changed.
CALL (note, row) {
  MATCH (note)-[mention]->(:Concept)
  WHERE note.text <> row[1].text
  SET mention.starts = [], mention.ends = [], mention.cues = [], mention.copied = []
}
SET note = row[1]
// A note that mentions had named without a patient now moves to its real one.
WITH former, has, note, row WHERE former.id <> row[0]
DELETE has
MERGE (patient:Patient {id: row[0]})
CREATE (patient)-[:HAS_NOTE]->(note)
WITH former WHERE size(keys(former)) = 1 AND NOT (former)-[:HAS_NOTE|HAS_CODE|HAS_ENCOUNTER]->()
DETACH DELETE former
