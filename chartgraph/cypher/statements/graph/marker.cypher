MATCH (marker:Chartgraph) RETURN marker
