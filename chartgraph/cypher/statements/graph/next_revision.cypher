MATCH (marker:Chartgraph) SET marker.revision = marker.revision + 1
