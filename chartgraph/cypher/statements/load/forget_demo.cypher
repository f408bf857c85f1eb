MATCH (marker:Chartgraph)
SET marker = {format: marker.format, revision: marker.revision, sources: []}
