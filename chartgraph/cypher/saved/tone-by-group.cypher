// The tone of each group's notes
// The score is good-news sentences less bad-news ones, as a share of all sentences, with its 95%
// interval. Judging is how many sentences in 100 judge the patient. The paper's score has no interval:
// compare its groups by equal_score, which is taken at equal size, and its spread.
WITH 'all' AS study,
     'default' AS recipe,
     '' AS by // what was compared, such as outcome or day,outcome; blank for all
MATCH (marker:Chartgraph)
MATCH (:Study {name: study})-[:HAS_RUN]->(run:Run {analysis: 'sentiment', recipe: recipe})
WHERE by IN ['', run.by]
MATCH (found:Group {run: run.id})
RETURN run.by AS by, found.name AS group, found.score AS score, found.low AS low,
       found.high AS high, found.patients AS patients, found.words AS words,
       found.judging AS judging, found.judging_low AS judging_low,
       found.judging_high AS judging_high, found.equal_score AS equal_score,
       found.equal_sd AS equal_sd, found.reason AS reason,
       run.revision <> marker.revision AS out_of_date
ORDER BY by, found.number
