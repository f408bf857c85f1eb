CALL () {
  WITH * WHERE $study = 'all'
  MATCH (patient:Patient)
  RETURN COUNT { (patient)-[:HAS_NOTE]->() } AS notes
  UNION ALL
  MATCH (:Study {name: $study})-[:INCLUDES]->()<-[:HAS_NOTE]-(patient)
  WITH patient, count(*) AS notes
  RETURN notes
}
WITH notes WHERE notes > 0
RETURN notes, count(*) AS patients
ORDER BY notes
