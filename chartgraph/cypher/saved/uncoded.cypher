// Reported but never coded
// Patients whose notes report a disease, and who have no code for it or for one of its kinds.
// It is unknown where one of their diagnosis codes cannot be mapped, or no codes are loaded.
WITH 'gastroesophageal reflux disease' AS disease, // concept: a disease
     'all' AS study
MATCH (named:Concept) WHERE toLower(disease) IN named.synonyms
MATCH (named)<-[:IS_A*0..]-(kind)
WITH study, collect(DISTINCT named) AS asked, collect(DISTINCT kind) AS kinds
WITH study, kinds,
     COLLECT { UNWIND kinds AS kind MATCH (kind)<-[:MEANS]-(code) RETURN code } AS own_codes,
     COLLECT { UNWIND asked AS named MATCH (named)-[:IS_A*]->()<-[:MEANS]-(code) RETURN code }
       AS broader_codes,
     // In these systems the disease's codes are known, so any other code is something else.
     COLLECT { UNWIND kinds AS kind UNWIND kind.xrefs AS xref RETURN DISTINCT split(xref, ':')[0] }
       AS known_systems,
     EXISTS { (:Code {kind: 'diagnosis'}) } AS has_codes
CALL (study, kinds) {
  UNWIND kinds AS kind
  MATCH (kind)<-[:REPORTS]-(note)<-[:HAS_NOTE]-(patient)
  WHERE study = 'all' OR EXISTS { (note)<-[:INCLUDES]-(:Study {name: study}) }
  RETURN patient, count(DISTINCT note) AS notes, min(note.date) AS first, max(note.date) AS last
}
WITH *, COLLECT { MATCH (patient)-[:HAS_CODE]->(code) RETURN DISTINCT code } AS codes
WHERE none(code IN codes WHERE code IN own_codes)
WITH *, [code IN codes WHERE code.kind = 'diagnosis'] AS diagnoses
WITH *, [code IN diagnoses WHERE NOT code.system IN known_systems
                             AND NOT EXISTS { (code)-[:MEANS]->() }] AS unmapped
RETURN patient.id AS patient,
       CASE WHEN any(code IN codes WHERE code IN broader_codes) THEN 'coded more broadly'
            WHEN size(unmapped) > 0 OR NOT has_codes THEN 'unknown'
            ELSE 'never coded' END AS coding,
       notes, first, last, size(diagnoses) AS diagnosis_codes, size(unmapped) AS unmapped_codes
ORDER BY coding, notes DESC, patient
