// Clusters and associations are sums over concepts, and may stay unless they name what is erased.
// Any other result can quote a note or name a patient's attribute.
MATCH (study:Study)-[held:HAS_RUN]->(run:Run)
WHERE NOT run.analysis IN ['clusters', 'associations'] OR run.by <> ''
   OR any(word IN $quoted WHERE run.details CONTAINS word OR run.settings CONTAINS word)
   OR EXISTS { (run)-[:EMBEDS]->(concept:Concept) WHERE concept.id IN $concepts }
   OR EXISTS { (concept:Concept)-[{run: run.id}]-() WHERE concept.id IN $concepts }
DELETE held
RETURN DISTINCT study.name AS study, run.analysis AS analysis ORDER BY study, analysis
