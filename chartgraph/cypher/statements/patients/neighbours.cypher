// A row a patient, with lists: far quicker to send than a row a pair.
MATCH (patient:Patient)-[resembles:RESEMBLES {run: $run}]->(other)
WITH patient, other.id AS similar, resembles.score AS score ORDER BY score DESC, similar
RETURN patient.id AS patient, collect(similar) AS similar, collect(score) AS score
ORDER BY patient
