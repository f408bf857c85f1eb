MATCH (study:Study {name: $study})
UNWIND $rows AS row
MATCH (patient:Patient {id: row.id})
MERGE (study)-[enrols:ENROLS]->(patient)
SET enrols = row.derived, enrols.index_date = date(row.index_date)
