// A note joins the encounter that it names or, naming none, the one that holds its date.
// Of several, that is the last to have begun by the note's time.
UNWIND $patients AS id
MATCH (patient:Patient {id: id})
CALL (patient) {
  WITH COLLECT {
    MATCH (patient)-[:HAS_ENCOUNTER]->(stay)
    WHERE stay.start IS NOT NULL
    RETURN {node: stay, start: stay.start, end: coalesce(stay.end, stay.start), time: stay.start_time}
    ORDER BY stay.start DESC, stay.start_time DESC, stay.id
  } AS stays
  MATCH (patient)-[:HAS_NOTE]->(note)
  WITH stays, note, note.date AS date, note.time AS time, note.encounter_id AS named
  OPTIONAL MATCH (by_id:Encounter {id: named})
  WHERE (by_id)<-[:HAS_ENCOUNTER]-(patient)
  WITH note, date, time, by_id,
       CASE WHEN named IS NULL
            THEN [stay IN stays WHERE stay.start <= date <= stay.end] ELSE [] END AS holding
  WITH note, coalesce(
    by_id,
    [stay IN holding WHERE NOT coalesce(stay.start = date AND stay.time > time, false)][0].node,
    holding[-1].node
  ) AS encounter
  OPTIONAL MATCH (note)-[during:DURING]->(linked)
  WITH note, encounter, during WHERE NOT coalesce(linked = encounter, false)
  DELETE during
  WITH note, encounter WHERE encounter IS NOT NULL
  CREATE (note)-[:DURING]->(encounter)
} IN TRANSACTIONS OF 100 ROWS
