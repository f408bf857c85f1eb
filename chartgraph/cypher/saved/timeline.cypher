// A patient's timeline
// Every note of one patient in order, with what it reports, denies, suspects and recalls.
// Undated notes come last.
WITH 'P0001' AS patient, // patient: a patient's id
     'all' AS study
MATCH (:Patient {id: patient})-[:HAS_NOTE]->(note:Note)
WHERE study = 'all' OR EXISTS { (:Study {name: study})-[:INCLUDES]->(note) }
WITH note ORDER BY note.date, note.time, note.id
RETURN note.date AS date, note.id AS note_id, note.type AS note_type,
       [(note)-[:REPORTS]->(concept) | concept.name] AS reports,
       [(note)-[:DENIES]->(concept) | concept.name] AS denies,
       [(note)-[:SUSPECTS]->(concept) | concept.name] AS suspects,
       [(note)-[:ANTICIPATES]->(concept) | concept.name] AS anticipates,
       [(note)-[:RECALLS]->(concept) | concept.name] AS recalls,
       [(note)-[:FAMILY_HISTORY]->(concept) | concept.name] AS family_history
