// Sentences behind the differences in tone
// For each wording that drives a difference, a few sentences drawn at random from the group that
// uses it more.
WITH 'all' AS study,
     '' AS by // what was compared, such as outcome or day,outcome; blank for all
MATCH (marker:Chartgraph)
MATCH (:Study {name: study})-[:HAS_RUN]->(run:Run {analysis: 'sentiment', recipe: 'default'})
WHERE by IN ['', run.by]
MATCH (found:Group {run: run.id})-[example:HAS_EXAMPLE]->(note:Note)<-[:HAS_NOTE]-(patient)
RETURN run.by AS by, found.name AS group, example.wording AS wording,
       CASE WHEN example.measure = 'judging' THEN 'judging'
            WHEN example.sign > 0 THEN 'good news' ELSE 'bad news' END AS read_as,
       trim(substring(note.text, example.start, example.end - example.start)) AS sentence,
       patient.id AS patient_id, note.id AS note_id,
       run.revision <> marker.revision AS out_of_date
ORDER BY by, found.number, wording, note_id
