// Where a concept is mentioned
// Up to 100 notes that mention it or one of its kinds, with the words around the mention and the
// cue that decided its status.
WITH 'nausea' AS concept, // concept: a symptom, disease or drug
     'REPORTS' AS status, // or DENIES, SUSPECTS, ANTICIPATES, RECALLS, FAMILY_HISTORY
     'all' AS study
MATCH (named:Concept) WHERE toLower(concept) IN named.synonyms
MATCH (named)<-[:IS_A*0..]-(kind)
WITH DISTINCT kind, status, study
MATCH (kind)<-[mention]-(note:Note)
WHERE type(mention) = toUpper(status)
  AND (study = 'all' OR EXISTS { (note)<-[:INCLUDES]-(:Study {name: study}) })
WITH kind, mention, note, mention.starts[0] AS start LIMIT 100
MATCH (patient)-[:HAS_NOTE]->(note)
RETURN patient.id AS patient, note.id AS note_id, note.date AS date, kind.name AS concept,
       mention.cues[0] AS cue,
       CASE WHEN start IS NOT NULL
            THEN right(left(note.text, start), 80) + substring(note.text, start, 100) END AS words
ORDER BY patient, date, note_id
