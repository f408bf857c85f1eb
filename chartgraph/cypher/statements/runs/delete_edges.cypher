CALL () {
  MATCH (:Concept)-[edge]->() RETURN edge
  UNION ALL
  MATCH (:Patient)-[edge:RESEMBLES]->() RETURN edge
}
WITH edge WHERE edge.run IN $runs
CALL (edge) { DELETE edge } IN TRANSACTIONS OF 20000 ROWS
