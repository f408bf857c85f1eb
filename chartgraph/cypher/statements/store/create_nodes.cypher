UNWIND $rows AS row
CREATE (node)
SET node = row[2], node:$(row[1])
RETURN collect([row[0], elementId(node)]) AS ids
