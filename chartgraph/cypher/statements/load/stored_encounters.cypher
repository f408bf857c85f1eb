UNWIND $ids AS id
MATCH (node:Encounter {id: id})
RETURN node
