// The tone of each group's notes
// The score is good-news sentences less bad-news ones, as a share of all sentences, with its 95%
// interval. Judging is how many sentences in 100 judge the patient.
WITH 'all' AS study,
     '' AS by // what was compared, such as outcome or day,outcome; blank for all
MATCH (:Study {name: study})-[:HAS_RUN]->(run:Run {analysis: 'sentiment', recipe: 'default'})
WHERE by IN ['', run.by]
MATCH (found:Group {run: run.id})
RETURN run.by AS by, found.name AS group, found.score AS score, found.low AS low,
       found.high AS high, found.patients AS patients, found.words AS words,
       found.judging AS judging, found.judging_low AS judging_low,
       found.judging_high AS judging_high, found.reason AS reason
ORDER BY by, found.number
