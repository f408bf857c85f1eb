MATCH (concept:Concept)
WHERE NOT EXISTS {
  MATCH (concept)<-[:IS_A*0..]-(kind:Concept) WHERE EXISTS { (kind)<--(:Note|Code) }
}
RETURN concept.id AS id, concept.name AS name
