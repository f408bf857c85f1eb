MATCH (patient:Patient)-[link]-() WHERE patient.id IN $patients
WITH DISTINCT link
CALL (link) { DELETE link } IN TRANSACTIONS OF 20000 ROWS
