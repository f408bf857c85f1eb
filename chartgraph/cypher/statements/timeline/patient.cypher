MATCH (patient:Patient {id: $patient})
RETURN patient.id AS id, patient.sex AS sex,
       coalesce(toString(patient.birth_date), toString(patient.birth_year)) AS born,
       toString(patient.death_date) AS died,
       [(:Study {name: $study})-[enrols:ENROLS]->(patient) | toString(enrols.index_date)][0] AS index_date,
       COLLECT {
         MATCH (patient)-[:HAS_ENCOUNTER]->(stay)
         WHERE stay.end > stay.start
         RETURN {start: toString(stay.start), end: toString(stay.end), outcome: stay.outcome}
         ORDER BY stay.start
       } AS stays
