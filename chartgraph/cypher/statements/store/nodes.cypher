MATCH (node) WHERE NOT (node:Patient AND coalesce(node.id IN $without_patients, false))
RETURN elementId(node) AS id, labels(node) AS labels, properties(node) AS properties
