// The marker is reset last, so that a load killed here starts here again.
MATCH (node:Note|Encounter|Patient|Code|Cluster|Group|Run|Study|Concept)
WHERE NOT (node:Study AND node.name = 'all')
CALL (node) { DETACH DELETE node } IN TRANSACTIONS OF 500 ROWS
