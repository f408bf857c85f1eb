// Returns a row while it finds any: deleting a concept may leave its parent unused.
MATCH (concept:Concept)
WHERE NOT (concept)<--() AND COUNT { (concept)-->() } = COUNT { (concept)-[:IS_A]->() }
DETACH DELETE concept
RETURN DISTINCT true AS deleted
