MATCH (:Study {name: $study})-[enrols:ENROLS]->(patient)
RETURN patient.id AS id, patient {.*} AS attributes, properties(enrols) AS derived
