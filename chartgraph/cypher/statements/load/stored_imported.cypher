UNWIND $ids AS id
MATCH (:Note {id: id})-[mention]->(concept:Concept)
WHERE mention.source <> 'chartgraph'
RETURN id, concept.id, type(mention), properties(mention)
