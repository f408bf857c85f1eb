// Which symptom tends to come first
// For each two of the symptoms, the patients who report both, by which was reported first. The
// order is clear where a sign test says so at 5%, pair by pair. A symptom that is reported more
// often tends to come first for that reason alone.
WITH ['abdominal pain', 'nausea', 'numbness'] AS symptoms, // concepts: two or more, with commas
     'all' AS study
MATCH (named:Concept) WHERE any(symptom IN symptoms WHERE toLower(symptom) IN named.synonyms)
MATCH (named)<-[:IS_A*0..]-(kind)
WITH DISTINCT study, named, kind
MATCH (kind)<-[:REPORTS]-(note)<-[:HAS_NOTE]-(patient)
WHERE study = 'all' OR EXISTS { (note)<-[:INCLUDES]-(:Study {name: study}) }
WITH patient, named, min(note.date) AS onset WHERE onset IS NOT NULL
WITH patient, collect({name: named.name, onset: onset}) AS onsets
UNWIND onsets AS one
UNWIND onsets AS other
WITH one.name AS earlier, other.name AS later,
     duration.inDays(one.onset, other.onset).days AS gap
WHERE earlier <> later
WITH earlier, later, sum(toInteger(gap > 0)) AS in_order, sum(toInteger(gap < 0)) AS reversed,
     sum(toInteger(gap = 0)) AS same_day, percentileCont(gap, 0.5) AS median_days
WHERE in_order > reversed OR (in_order = reversed AND earlier < later)
RETURN earlier, later, in_order, reversed, same_day, median_days,
       in_order - reversed - 1 > 1.96 * sqrt(in_order + reversed) AS clear
ORDER BY clear DESC, in_order DESC, earlier, later
