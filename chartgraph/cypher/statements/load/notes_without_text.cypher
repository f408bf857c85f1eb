// With no patient named, a note is its own patient until one is. The prefix keeps note 12 from
// being taken for patient 12's.
UNWIND $rows AS row
WITH row WHERE NOT EXISTS { (:Note {id: row.id}) }
MERGE (patient:Patient {id: coalesce(row.patient, 'note:' + row.id)})
CREATE (patient)-[:HAS_NOTE]->(:Note {
  id: row.id, date: row.date, source: row.source,
  unassigned: CASE WHEN row.patient IS NULL THEN true END
})
