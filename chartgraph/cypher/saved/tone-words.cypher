// The words that drive each difference in tone
// A wording's contribution is its share of the difference, in the difference's own units.
WITH 'all' AS study,
     '' AS by // what was compared, such as outcome or day,outcome; blank for all
MATCH (marker:Chartgraph)
MATCH (:Study {name: study})-[:HAS_RUN]->(run:Run {analysis: 'sentiment', recipe: 'default'})
WHERE by IN ['', run.by]
MATCH (one:Group {run: run.id})-[test:COMPARED_WITH {differs: true}]->(second:Group)
UNWIND range(0, size(test.wordings) - 1) AS place
RETURN run.by AS by, test.measure AS measure, one.name AS group, second.name AS other,
       test.wordings[place] AS wording, test.more_in[place] AS more_in,
       test.contributions[place] AS contribution, test.difference AS difference,
       run.revision <> marker.revision AS out_of_date
ORDER BY by, measure DESC, one.number, second.number, place
