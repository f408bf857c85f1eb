MATCH (:Run {id: $run})-[embeds:EMBEDS]->(concept:Concept)
WHERE concept.type IN $types
SET concept.embedding = embeds.embedding, concept.patients = embeds.patients
