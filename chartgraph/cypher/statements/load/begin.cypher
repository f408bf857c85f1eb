// A load that carries on after a killed one shares its revision, unless a run has seen that.
MATCH (marker:Chartgraph)
WITH marker, marker.loading IS NOT NULL
             AND NOT EXISTS { (:Run {revision: marker.revision}) } AS carries_on
SET marker.revision = marker.revision + CASE WHEN carries_on THEN 0 ELSE 1 END,
    marker.loading = true
