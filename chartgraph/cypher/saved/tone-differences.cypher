// Which groups differ in tone or in judging wording
// Every pair that was tested. Only those marked as differing hold after correction.
WITH 'all' AS study,
     '' AS by // what was compared, such as outcome or day,outcome; blank for all
MATCH (marker:Chartgraph)
MATCH (:Study {name: study})-[:HAS_RUN]->(run:Run {analysis: 'sentiment', recipe: 'default'})
WHERE by IN ['', run.by]
MATCH (one:Group {run: run.id})-[test:COMPARED_WITH]->(second:Group)
RETURN run.by AS by, test.measure AS measure, one.name AS group, second.name AS other,
       test.difference AS difference, test.low AS low, test.high AS high, test.q AS q,
       test.differs AS differs,
       run.revision <> marker.revision AS out_of_date
ORDER BY by, measure DESC, one.number, second.number
