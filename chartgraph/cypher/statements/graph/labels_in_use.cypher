// db.labels() also lists a label that only a constraint has.
CALL db.labels() YIELD label
WHERE label IN $labels AND EXISTS { MATCH (:$(label)) }
RETURN label ORDER BY label
