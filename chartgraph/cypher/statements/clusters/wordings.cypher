// How the notes put each symptom, commonest first. A sample, since it reads the notes' text.
MATCH (study:Study {name: $study})
UNWIND $ids AS id
RETURN id, COLLECT {
  MATCH (:Concept {id: id})<-[mention:REPORTS {source: $source}]-(note:Note)
  WHERE mention.starts[0] IS NOT NULL AND note.text IS NOT NULL
    AND ($study = 'all' OR (note)<-[:INCLUDES]-(study))
  WITH mention, note LIMIT 200
  WITH toLower(substring(note.text, mention.starts[0], mention.ends[0] - mention.starts[0]))
       AS wording, count(*) AS times
  RETURN wording ORDER BY times DESC, wording LIMIT 5
} AS wordings
