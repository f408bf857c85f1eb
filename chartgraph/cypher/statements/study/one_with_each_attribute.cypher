MATCH (patient:Patient)
UNWIND keys(patient) AS key
RETURN key, min(patient.id) AS id
