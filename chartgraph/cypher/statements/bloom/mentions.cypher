MATCH (note:Note) WHERE elementId(note) IN $nodes
MATCH path = (note)-->(:Concept)
RETURN path
