// The sentences behind an edge
// Each note that reports the second concept, beside the nearest sentence or code that gives the
// first. A disease, drug or history counts within the days given; two concepts of one type count
// anywhere in a chart. The two concepts' own rows come before those of their kinds.
WITH 'heart failure' AS concept, // concept: where the edge starts
     'orthopnea' AS other, // concept: where it ends
     30 AS days, // the window that the analysis used
     false AS family, // true for the edge of a relative's disease
     100 AS top, // how many rows
     'all' AS study
MATCH (one:Concept) WHERE toLower(concept) IN one.synonyms
MATCH (two:Concept) WHERE toLower(other) IN two.synonyms
// An association starts at the disease or drug, in whichever order the two were typed.
WITH days, family, top, study,
     CASE WHEN one:Symptom AND NOT two:Symptom THEN [two, one] ELSE [one, two] END AS ends
WITH days, family, top, study, collect(ends[0]) AS sources, collect(ends[1]) AS targets
CALL (sources, targets, family, study) {
  UNWIND sources AS named
  MATCH (named)<-[:IS_A*0..]-(kind)
  WITH DISTINCT kind, any(tag IN coalesce(kind.tags, []) WHERE tag IN ['chronic', 'social']) AS lasts
  CALL (kind, lasts, family, study) {
    MATCH (kind)<-[mention:REPORTS|RECALLS|FAMILY_HISTORY]-(note)<-[:HAS_NOTE]-(patient)
    WHERE CASE WHEN family THEN mention:FAMILY_HISTORY
               ELSE mention:REPORTS OR (lasts AND mention:RECALLS) END
      AND (study = 'all' OR EXISTS { (note)<-[:INCLUDES]-(:Study {name: study}) })
    RETURN patient, {note: note, mention: mention, date: note.date} AS ground
    UNION ALL
    WITH * WHERE lasts AND NOT family
    MATCH (kind)<-[:MEANS]-(code)<-[coded:HAS_CODE]-(patient)
    OPTIONAL MATCH (encounter:Encounter {id: coded.encounter_id})
    RETURN patient, {code: code, date: coalesce(coded.date, encounter.start)} AS ground
  }
  WITH patient, kind, collect(ground) AS found
  RETURN patient, [kind, found] AS grounds, null AS reports
  UNION ALL
  UNWIND targets AS named
  MATCH (named)<-[:IS_A*0..]-(kind)
  WITH DISTINCT kind
  MATCH (kind)<-[mention:REPORTS]-(note)<-[:HAS_NOTE]-(patient)
  WHERE study = 'all' OR EXISTS { (note)<-[:INCLUDES]-(:Study {name: study}) }
  WITH patient, kind, collect(mention) AS found
  RETURN patient, null AS grounds, [kind, found] AS reports
}
WITH days, top, study, sources, targets, patient, collect(grounds) AS firsts,
     collect(reports) AS seconds
UNWIND firsts AS first
UNWIND seconds AS second
WITH *, first[0] AS source, second[0] AS target
WHERE source <> target
WITH *, source.type = target.type AND NOT 'social' IN coalesce(source.tags, []) AS anywhere
UNWIND second[1] AS mention
WITH *, startNode(mention) AS note
CALL (first, note, patient, anywhere, days, study) {
  UNWIND first[1] AS ground
  WITH ground, duration.inDays(ground.date, note.date).days AS gap
  WHERE CASE
    WHEN anywhere OR ground.note = note THEN true
    WHEN gap IS NOT NULL THEN abs(gap) <= days
    // Without a date, a code counts only in a chart that fits in one window.
    ELSE ground.code IS NOT NULL AND COLLECT {
      MATCH (patient)-[:HAS_NOTE]->(own)
      WHERE study = 'all' OR EXISTS { (own)<-[:INCLUDES]-(:Study {name: study}) }
      WITH duration.inDays(min(own.date), max(own.date)).days AS span
      RETURN span IS NULL OR (ground.date IS NULL AND span <= days)
    }[0]
  END
  RETURN ground, gap ORDER BY coalesce(ground.note = note, false) DESC, abs(gap), ground.note.id
  LIMIT 1
}
WITH top, patient, source, target, note, mention, ground, gap
ORDER BY source IN sources AND target IN targets DESC, source.name, target.name, patient.id,
         note.date, note.id
WITH top, collect({patient: patient, source: source, target: target, note: note, mention: mention,
                   ground: ground, gap: gap}) AS rows
UNWIND rows[..top] AS row
WITH row, [mention IN [row.ground.mention, row.mention] |
       [text IN [replace(startNode(mention).text, '. ', '.\n')] | trim(
         last(split(right(left(text, coalesce(mention.starts[0], 0)), 300), '\n')) +
         split(substring(text, coalesce(mention.starts[0], 0), 300), '\n')[0]
       )][0]
     ] AS sentences
RETURN row.patient.id AS patient, row.source.name AS concept, row.ground.note.id AS concept_note,
       coalesce('Coded ' + row.ground.code.system + ' ' + row.ground.code.code, sentences[0])
         AS concept_sentence,
       row.target.name AS other, row.note.id AS other_note, sentences[1] AS other_sentence,
       row.note.date AS date, row.gap AS days_later
