// A symptom's prevalence by month
// Among the patients with a note in each month from their index date, those whose notes report
// the symptom, with Wilson's 95% interval. Month 0 begins on the index date, or on the first note
// in a study that has no index date.
WITH 'nausea' AS symptom, // concept: a symptom, or any other concept
     'all' AS study
MATCH (cohort:Study {name: study}), (marker:Chartgraph)
// A load keeps the patients seen in each month of `all`, which spares reading every note's date.
WITH *, CASE WHEN cohort.revision = marker.revision THEN cohort.patients_by_month END AS kept
CALL (study, symptom, cohort, kept) {
  CALL (study, symptom, cohort, kept) {
    MATCH (named:Concept) WHERE toLower(symptom) IN named.synonyms
    MATCH (named)<-[:IS_A*0..]-(kind)
    WITH DISTINCT kind
    MATCH (kind)<-[:REPORTS]-(note)<-[:HAS_NOTE]-(patient)
    WHERE study = 'all' OR EXISTS { (note)<-[:INCLUDES]-(cohort) }
    WITH patient, collect(note.date) AS reported
    CALL (patient, kept) {
      WITH * WHERE kept IS NOT NULL
      MATCH (patient)-[:HAS_NOTE]->(note)
      RETURN min(note.date) AS index_date
    }
    RETURN patient, [] AS seen, reported, index_date
    UNION ALL
    WITH * WHERE study = 'all' AND kept IS NULL
    MATCH (patient:Patient)-[:HAS_NOTE]->(note)
    RETURN patient, collect(note.date) AS seen, [] AS reported, min(note.date) AS index_date
    UNION ALL
    MATCH (cohort)-[enrols:ENROLS]->(patient)-[:HAS_NOTE]->(note)
    WHERE (note)<-[:INCLUDES]-(cohort)
    RETURN patient, collect(note.date) AS seen, [] AS reported,
           coalesce(min(enrols.index_date), min(note.date)) AS index_date
  }
  // Each patient has one row of each kind at most, and any list is greater than an empty one.
  WITH patient, max(seen) AS seen, max(reported) AS reported, min(index_date) AS origin
  UNWIND [true, false] AS is_seen
  CALL (seen, reported, origin, is_seen) {
    // Months since year 0, less one where the day of the month has not come round yet.
    WITH origin.day AS day, 12 * origin.year + origin.month AS start
    UNWIND CASE WHEN is_seen THEN seen ELSE reported END AS date
    RETURN DISTINCT 12 * date.year + date.month - start - toInteger(date.day < day) AS month
  }
  RETURN month, is_seen, count(*) AS patients
  UNION ALL
  UNWIND range(0, size(coalesce(kept, [])) - 1) AS month
  WITH month WHERE kept[month] > 0
  RETURN month, true AS is_seen, kept[month] AS patients
}
// Those who report it are among those seen, so the greater count is of those seen.
WITH month, max(patients) AS n, sum(CASE WHEN is_seen THEN 0 ELSE patients END) AS k
WITH month, n, k, (k + 1.92) / (n + 3.84) AS centre,
     1.96 * sqrt(1.0 * k * (n - k) / n + 0.96) / (n + 3.84) AS margin
RETURN month, k AS patients, n AS of_patients, toFloat(k) / n AS prevalence,
       CASE k WHEN 0 THEN 0.0 ELSE centre - margin END AS low,
       CASE k WHEN n THEN 1.0 ELSE centre + margin END AS high
ORDER BY month
