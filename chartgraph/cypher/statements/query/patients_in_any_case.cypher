MATCH (patient:Patient) WHERE toLower(patient.id) = toLower($id) RETURN patient.id AS id
