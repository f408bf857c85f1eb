// An unfinished load writes on under the same revision.
MATCH (study:Study {name: 'all'}), (marker:Chartgraph) WHERE marker.loading IS NULL
SET study.patients_by_month = $patients, study.revision = marker.revision
