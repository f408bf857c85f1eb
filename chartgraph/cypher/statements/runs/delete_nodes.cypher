MATCH (found:Cluster|Group|Run)
WHERE found.run IN $runs OR (found:Run AND found.id IN $runs)
DETACH DELETE found
