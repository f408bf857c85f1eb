// A branch for each type, so that the edges of the other types are never read.
UNWIND $concepts AS id
MATCH (concept:Concept {id: id})
UNWIND $relationships AS relationship
CALL (concept, relationship) {
  CALL (concept, relationship) {
    WITH * WHERE relationship = 'REPORTS'
    MATCH (concept)<-[mention:REPORTS]-(note) RETURN mention, note
    UNION ALL
    WITH * WHERE relationship = 'DENIES'
    MATCH (concept)<-[mention:DENIES]-(note) RETURN mention, note
    UNION ALL
    WITH * WHERE relationship = 'SUSPECTS'
    MATCH (concept)<-[mention:SUSPECTS]-(note) RETURN mention, note
    UNION ALL
    WITH * WHERE relationship = 'ANTICIPATES'
    MATCH (concept)<-[mention:ANTICIPATES]-(note) RETURN mention, note
    UNION ALL
    WITH * WHERE relationship = 'RECALLS'
    MATCH (concept)<-[mention:RECALLS]-(note) RETURN mention, note
    UNION ALL
    WITH * WHERE relationship = 'FAMILY_HISTORY'
    MATCH (concept)<-[mention:FAMILY_HISTORY]-(note) RETURN mention, note
  }
  WITH * WHERE mention.source = $source
  RETURN collect(id(note)) AS notes, collect(mention.count) AS counts,
         collect(mention.fresh) AS fresh, collect(coalesce(mention.grade, NaN)) AS grades
}
WITH * WHERE size(notes) > 0
RETURN id, relationship, notes, counts, fresh, grades
