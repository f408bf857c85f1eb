UNWIND $rows AS row
MATCH (one:Group {run: $stamp.run, name: row.group})
MATCH (other:Group {run: $stamp.run, name: row.other})
CREATE (one)-[test:COMPARED_WITH]->(other)
SET test = row.test, test += $stamp
