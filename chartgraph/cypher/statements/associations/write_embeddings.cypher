MATCH (run:Run {id: $stamp.run})
UNWIND $rows AS row
MATCH (concept:Concept {id: row[0]})
CREATE (run)-[:EMBEDS {patients: row[1], embedding: row[2]}]->(concept)
