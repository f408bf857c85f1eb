// A missing concept must not shift the others.
WITH COLLECT {
  UNWIND $concepts AS id OPTIONAL MATCH (concept:Concept {id: id}) RETURN concept
} AS concepts
UNWIND $rows AS row
WITH row, concepts[row[0]] AS source, concepts[row[1]] AS symptom
CREATE (source)-[:$($type) {
  score: row[2], low: row[3], high: row[4], patients: row[5], q: row[6], supported: row[7],
  before: row[8], after: row[9], order: row[10],
  study: $stamp.study, recipe: $stamp.recipe, run: $stamp.run
}]->(symptom)
