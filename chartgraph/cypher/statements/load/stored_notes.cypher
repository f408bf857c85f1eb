// One with no fingerprint was only ever named by mentions.
UNWIND $ids AS id
MATCH (note:Note {id: id})
RETURN id, note.fingerprint IS NOT NULL
