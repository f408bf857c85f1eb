MATCH (:Run {id: $run})-[:EMBEDS]->(first:Concept)-[edge:CO_OCCURS {run: $run}]->(second:Concept)
RETURN first.name AS symptom, second.name AS other, edge.notes AS notes,
       edge.patients AS patients, edge.unit AS unit, edge.observed AS observed,
       edge.expected AS expected, edge.odds_ratio AS odds_ratio, edge.low AS low,
       edge.high AS high, edge.correlation AS correlation, edge.q AS q
ORDER BY q, odds_ratio DESC, symptom, other
