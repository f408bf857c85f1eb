// A row is a note's id, then the lists of `Edges`. A missing concept must not shift the others.
WITH COLLECT {
  UNWIND $concepts AS id OPTIONAL MATCH (concept:Concept {id: id}) RETURN concept
} AS concepts
UNWIND $rows AS row
MATCH (note:Note {id: row[0]})
UNWIND range(0, size(row[1]) - 1) AS edge
WITH note, row, concepts[row[1][edge]] AS concept, row[2][edge] AS type, row[3][edge] AS fresh,
     row[4][edge] AS first, row[4][edge + 1] AS after
CREATE (note)-[:$(type) {
  source: $source, count: after - first, fresh: fresh, starts: row[5][first..after],
  ends: row[6][first..after], cues: row[7][first..after], copied: row[8][first..after]
}]->(concept)
