MATCH (note:Note)
WHERE $study = 'all' OR EXISTS { (note)<-[:INCLUDES]-(:Study {name: $study}) }
WITH note ORDER BY note.id
WITH note WHERE note.text IS NOT NULL
RETURN note.text,
       [(note)-[mention]->(concept:Symptom|Disease)
        WHERE mention.source = $source AND mention.starts IS NOT NULL
        | [concept.id, mention.starts, mention.ends]]
