MATCH (marker:Chartgraph)
CREATE (run:Run)
SET run = $run, run.revision = marker.revision, run.vocabulary = marker.vocabulary
