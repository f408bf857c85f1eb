MATCH (run:Run {id: $stamp.run})
UNWIND $rows AS row
MATCH (concept:Concept {id: row.id})
CREATE (run)-[:EMBEDS {
  embedding: row.embedding, notes: row.notes, patients: row.patients, wordings: row.wordings
}]->(concept)
