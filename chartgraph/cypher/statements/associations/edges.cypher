// Each concept's `$top` best symptoms of a positive score; all of its edges where `$top` is null.
MATCH (source:Concept)
UNWIND [['ASSOCIATED_WITH', source.type], ['FAMILY_ASSOCIATED_WITH', 'family history'],
        ['SOCIAL_ASSOCIATED_WITH', 'social history']] AS kind
CALL (source, kind) {
  MATCH (source)-[edge:ASSOCIATED_WITH|FAMILY_ASSOCIATED_WITH|SOCIAL_ASSOCIATED_WITH]->(symptom)
  WHERE type(edge) = kind[0] AND ($top IS NULL OR edge.score > 0) AND edge.run = $run
  WITH edge, symptom ORDER BY edge.score DESC, symptom.name
  RETURN collect(edge) AS edges
}
UNWIND edges[..coalesce($top, size(edges))] AS edge
RETURN kind[1] AS kind, source.name AS concept, endNode(edge).name AS symptom, edge.score AS score,
       edge.low AS low, edge.high AS high, edge.patients AS patients, edge.q AS q,
       edge.supported AS supported, edge.before AS before, edge.after AS after,
       edge.order AS `order`
