MATCH (marker:Chartgraph) SET marker.vocabulary = $version
