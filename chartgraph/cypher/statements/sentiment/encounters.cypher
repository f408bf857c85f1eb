MATCH (patient:Patient)-[:HAS_ENCOUNTER]->(stay:Encounter)
RETURN patient.id AS patient, stay.id AS id, toString(stay.start) AS start,
       toString(stay.end) AS end,
       stay.end_time.hour * 3600 + stay.end_time.minute * 60 + stay.end_time.second AS end_time,
       [key IN $keys | stay[key]] AS values
