// The one step in which a new result takes the place of the last.
MATCH (run:Run {id: $id})
MATCH (study:Study {name: run.study})
SET run += $record
CREATE (study)-[:HAS_RUN]->(run)
WITH study, run
MATCH (study)-[held:HAS_RUN]->(last:Run {analysis: run.analysis, recipe: run.recipe})
// With more data the default may come to have groups, and no command would renew the old one.
WHERE last <> run AND (last.by = run.by OR (last.by = '' AND last.revision <> run.revision))
DELETE held
