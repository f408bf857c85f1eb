// The one step in which a new result takes the place of the last.
MATCH (run:Run {id: $id})
MATCH (study:Study {name: run.study})
SET run += $record
CREATE (study)-[:HAS_RUN]->(run)
WITH study, run
MATCH (study)-[held:HAS_RUN]->(last:Run {analysis: run.analysis, recipe: run.recipe, by: run.by})
WHERE last <> run
DELETE held
