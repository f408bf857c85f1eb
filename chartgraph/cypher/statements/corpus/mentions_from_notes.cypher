// As mentions.cypher, but a small study's cost does not grow with the rest of the graph.
MATCH (:Study {name: $study})-[:INCLUDES]->(note)-[mention]->(concept)
WHERE type(mention) IN $relationships AND mention.source = $source
WITH concept, type(mention) AS relationship, collect(id(note)) AS notes,
     collect(mention.count) AS counts, collect(mention.fresh) AS fresh,
     collect(coalesce(mention.grade, NaN)) AS grades
WHERE concept.id IN $concepts
RETURN concept.id, relationship, notes, counts, fresh, grades
