MATCH (one:Concept)-[similar:SIMILAR_TO {run: $run}]->(other)
RETURN one.type AS kind, one.name AS concept, other.name AS similar, similar.score AS score
ORDER BY kind, score DESC, concept, similar
