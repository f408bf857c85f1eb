MATCH (found:Group {run: $run})
RETURN properties(found) AS found ORDER BY found.number
