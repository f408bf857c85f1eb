UNWIND $rows AS row
MATCH (patient:Patient {id: row[0]})
MATCH (other:Patient {id: row[1]})
CREATE (patient)-[:RESEMBLES {
  score: row[2], study: $stamp.study, recipe: $stamp.recipe, run: $stamp.run
}]->(other)
