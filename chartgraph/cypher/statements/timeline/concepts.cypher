// Each concept with its disease cluster and the symptoms that go with it, if `$run` found any.
UNWIND $ids AS id
MATCH (concept:Concept {id: id})
RETURN id, concept.name AS name, concept.type AS type,
       'social' IN coalesce(concept.tags, []) AS social,
       'vague' IN coalesce(concept.tags, []) AS vague,
       [(concept)-[:IN_CLUSTER]->(cluster:Cluster {run: $run, kind: 'disease'}) |
        cluster {.number, .name}][0] AS cluster,
       COLLECT {
         MATCH (concept)-[edge:ASSOCIATED_WITH {run: $run}]->(symptom)
         WHERE edge.score > 0 AND (edge.supported OR symptom.id IN $ids)
         RETURN edge {.score, .low, .high, .patients, .supported, id: symptom.id, name: symptom.name}
         ORDER BY edge.score DESC, symptom.name
       } AS associated
