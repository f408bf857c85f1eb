// A study counts its steps again when they are next shown.
MATCH (study:Study)
REMOVE study.steps, study.matched_codes, study.patients_by_month, study.revision
WITH count(study) AS studies
MATCH (marker:Chartgraph)
SET marker.sources = [source IN marker.sources WHERE source = $own_source
                      OR EXISTS { (:Note)-[{source: source}]->(:Concept) }]
