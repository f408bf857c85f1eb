MATCH (patient:Patient) WHERE patient.id IN $patients
DETACH DELETE patient
