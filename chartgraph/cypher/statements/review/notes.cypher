UNWIND $ids AS id
MATCH (note:Note {id: id})
RETURN id, note.text AS text,
       [(note)-[mention {source: $source}]->(concept:Concept) WHERE concept.type IN $types |
        {relationship: type(mention), concept: concept.name,
         starts: mention.starts, ends: mention.ends}] AS edges
