UNWIND $nodes AS node
MATCH (note:Note) WHERE id(note) = node
RETURN collect([node, note.text, note.copied_spans, note.tone])
