UNWIND $rows AS row
MATCH (note:Note {id: row[0]})
UNWIND keys(row[1]) AS type
UNWIND row[1][type] AS edge
MATCH (concept:Concept {id: edge[0]})
CREATE (note)-[:$(type) {
  source: $source, count: size(edge[2]), fresh: edge[1],
  starts: edge[2], ends: edge[3], cues: edge[4], copied: edge[5]
}]->(concept)
