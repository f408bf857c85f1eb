UNWIND $rows AS row
MATCH (source:Concept {id: row[0]})
MATCH (symptom:Concept {id: row[1]})
CREATE (source)-[:$($type) {
  score: row[2], low: row[3], high: row[4], patients: row[5], q: row[6], supported: row[7],
  before: row[8], after: row[9], order: row[10],
  study: $stamp.study, recipe: $stamp.recipe, run: $stamp.run
}]->(symptom)
