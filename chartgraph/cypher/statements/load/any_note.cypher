MATCH (note:Note) RETURN true AS found LIMIT 1
