// A row a patient, with lists: far quicker to send than a row a note.
CALL () {
  WITH * WHERE $study = 'all'
  MATCH (patient:Patient)
  RETURN patient, null AS index_date, [(patient)-[:HAS_NOTE]->(note) | note] AS notes
  UNION ALL
  MATCH (study:Study {name: $study})-[enrols:ENROLS]->(patient)
  RETURN patient, enrols.index_date AS index_date,
         [(patient)-[:HAS_NOTE]->(note) WHERE (note)<-[:INCLUDES]-(study) | note] AS notes
}
WITH * WHERE size(notes) > 0
RETURN patient.id, toString(index_date),
       [note IN notes | id(note)], [note IN notes | note.id],
       [note IN notes | toString(note.date)], [note IN notes | note.type],
       [note IN notes | coalesce(note.length, 0)]
