MATCH (marker:Chartgraph) SET marker.demo = true
