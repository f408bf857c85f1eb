MATCH (patient:Patient {id: $id}) RETURN patient.id AS id
