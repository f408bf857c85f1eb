// Patients like this one
// A patient's nearest others, with the diseases, symptoms and drugs that they share, rarest first.
// Where they have different kinds of one thing, that thing is named.
WITH 'P0001' AS patient, // patient: a patient's id
     'all' AS study
MATCH (:Study {name: study})-[:HAS_RUN]->(run:Run {analysis: 'patients'})
MATCH (marker:Chartgraph)
MATCH (self:Patient {id: patient})
UNWIND [[self, null]] +
       [(self)-[edge:RESEMBLES]->(other) WHERE edge.run = run.id | [other, edge.score]] AS pair
WITH study, run, marker, pair[0] AS person, pair[1] AS score
CALL (person, study) {
  CALL (person, study) {
    MATCH (person)-[:HAS_NOTE]->(note)
    WHERE study = 'all' OR EXISTS { (note)<-[:INCLUDES]-(:Study {name: study}) }
    MATCH (note)-[mention:REPORTS|RECALLS]->(concept)
    WHERE mention:REPORTS OR 'chronic' IN concept.tags
    RETURN concept
    UNION
    MATCH (person)-[:HAS_CODE]->()-[:MEANS]->(concept:Disease) WHERE 'chronic' IN concept.tags
    RETURN concept
  }
  MATCH (concept)-[:IS_A*0..]->(general)
  RETURN collect(DISTINCT general) AS concepts
}
WITH run, marker, collect(CASE WHEN score IS NULL THEN concepts END)[0] AS own,
     collect(CASE WHEN score IS NOT NULL THEN [person.id, score, concepts] END) AS others
UNWIND others AS other
WITH run, marker, other, [concept IN other[2] WHERE concept IN own] AS common
CALL (common) {
  UNWIND common AS concept
  OPTIONAL MATCH (concept)-[:IS_A]->(parent)
  WITH common, collect(parent) AS implied
  UNWIND [concept IN common WHERE NOT concept IN implied] AS concept
  WITH concept WHERE none(tag IN coalesce(concept.tags, []) WHERE tag IN ['vague', 'social'])
  WITH concept ORDER BY COUNT { (concept)<-[:REPORTS]-() }, concept.name
  RETURN collect(CASE WHEN concept:Disease THEN concept.name END) AS diseases,
         collect(CASE WHEN concept:Symptom THEN concept.name END) AS symptoms,
         collect(CASE WHEN concept:Medication THEN concept.name END) AS medications
}
RETURN other[0] AS patient, other[1] AS score, diseases, symptoms, medications,
       run.revision <> marker.revision AS out_of_date
ORDER BY score DESC, patient
