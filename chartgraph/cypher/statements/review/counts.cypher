// Each note of the study that has text, with its number of mentions of each status.
// A row a patient, with lists: far quicker to send than a row a note.
MATCH (patient:Patient)
CALL (patient) {
  MATCH (patient)-[:HAS_NOTE]->(note)
  WHERE note.length > 0
    AND ($study = 'all' OR EXISTS { (note)<-[:INCLUDES]-(:Study {name: $study}) })
  WITH note, [(note)-[mention {source: $source}]->(concept:Concept)
              WHERE concept.type IN $types | mention] AS mentions
  RETURN collect(note.id) AS ids, collect([relationship IN $relationships |
    reduce(total = 0, mention IN mentions |
           total + CASE type(mention) WHEN relationship THEN mention.count ELSE 0 END)]) AS counts
}
RETURN ids, counts
