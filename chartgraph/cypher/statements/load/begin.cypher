// A load that carries on after a killed one shares its revision, unless a run has seen that.
// So it steps back here, before graph/next_revision steps on.
MATCH (marker:Chartgraph)
WITH marker, marker.loading IS NOT NULL
             AND NOT EXISTS { (:Run {revision: marker.revision}) } AS carries_on
SET marker.revision = marker.revision - CASE WHEN carries_on THEN 1 ELSE 0 END,
    marker.loading = true
