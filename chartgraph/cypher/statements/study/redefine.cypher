// The results go in the same step as the definition that they came from.
MERGE (study:Study {name: $study})
SET study = $definition, study.name = $study, study.unfinished = true
WITH study
MATCH (study)-[held:HAS_RUN]->()
DELETE held
