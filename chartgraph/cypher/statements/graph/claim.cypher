MERGE (marker:Chartgraph)
  ON CREATE SET marker.format = $format, marker.revision = 0, marker.sources = []
MERGE (:Study {name: 'all'})
