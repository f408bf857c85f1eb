MATCH (marker:Chartgraph) REMOVE marker.loading
