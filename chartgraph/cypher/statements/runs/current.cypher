MATCH (:Study {name: $study})-[:HAS_RUN]->(run:Run), (marker:Chartgraph)
RETURN run {.*, out_of_date: run.revision <> marker.revision} AS run
ORDER BY run.finished DESC
