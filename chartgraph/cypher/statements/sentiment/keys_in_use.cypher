// From a sample, since it serves only to suggest names.
CALL () {
  MATCH (found:Note) RETURN found LIMIT 2000
  UNION ALL
  MATCH (found:Encounter) RETURN found LIMIT 2000
}
UNWIND keys(found) AS key
RETURN DISTINCT key
