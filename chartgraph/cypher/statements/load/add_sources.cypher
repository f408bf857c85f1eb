MATCH (marker:Chartgraph)
SET marker.sources = COLLECT {
  UNWIND marker.sources + $sources AS source RETURN DISTINCT source ORDER BY source
}
