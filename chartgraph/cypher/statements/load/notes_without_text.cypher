// With no patient named, a note is its own patient until its row arrives.
UNWIND $rows AS row
WITH row WHERE NOT EXISTS { (:Note {id: row.id}) }
MERGE (patient:Patient {id: coalesce(row.patient, row.id)})
CREATE (patient)-[:HAS_NOTE]->(:Note {
  id: row.id, date: row.date, source: row.source,
  unassigned: CASE WHEN row.patient IS NULL THEN true END
})
