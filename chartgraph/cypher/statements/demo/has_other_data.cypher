// Any other load removes the demo and its mark.
OPTIONAL MATCH (marker:Chartgraph)
RETURN CASE WHEN marker IS NULL THEN EXISTS { MATCH () }
            ELSE marker.demo IS NULL AND EXISTS { (:Patient) } END AS found
