MATCH (one:Group {run: $run})-[test:COMPARED_WITH]->(second:Group)
RETURN test.measure AS measure, one.name AS group, second.name AS other,
       test.difference AS difference, test.low AS low, test.high AS high, test.p AS p, test.q AS q,
       test.differs AS differs, test.wordings AS wordings
ORDER BY measure DESC, one.number, second.number
