MATCH (marker:Chartgraph)
SET marker.shown = $study
WITH marker
MATCH (concept:Concept)
WHERE concept.patients IS NOT NULL OR concept.cluster IS NOT NULL OR concept.embedding IS NOT NULL
REMOVE concept.cluster, concept.cluster_name, concept.patients, concept.embedding,
       concept:$($colours)
