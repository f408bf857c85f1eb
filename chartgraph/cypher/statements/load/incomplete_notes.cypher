// Notes that earlier mentions left without the patient or date that these rows give.
UNWIND $rows AS row
MATCH (note:Note {id: row.id})
WHERE note.fingerprint IS NULL
  AND (note.unassigned IS NOT NULL AND row.patient IS NOT NULL
       OR note.date IS NULL AND row.date IS NOT NULL)
RETURN row.id
