UNWIND $ids AS id
MATCH (node:Patient {id: id})
RETURN node
