// The results go in the same step as the definition that they came from.
MERGE (study:Study {name: $study})
SET study = $definition, study.name = $study, study.unfinished = true
WITH study
MATCH (owner:Study)-[held:HAS_RUN]->(run)
WHERE owner = study OR (run.analysis = 'comparison' AND run.by = study.name)
DELETE held
RETURN DISTINCT true AS had_results
