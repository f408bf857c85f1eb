MATCH (concept:Concept)
WHERE concept.type IN $types
CALL (concept) {
  MATCH (concept)<-[mention:REPORTS|DENIES|SUSPECTS|ANTICIPATES|RECALLS|FAMILY_HISTORY]-(note)
  WHERE type(mention) IN $relationships AND mention.source = $source
  RETURN type(mention) AS relationship, collect(id(note)) AS notes,
         collect(mention.count) AS counts, collect(mention.fresh) AS fresh,
         collect(coalesce(mention.grade, NaN)) AS grades
}
RETURN concept.id, relationship, notes, counts, fresh, grades
