// Notes by free text
// Notes that hold all of the words, best match first. It finds words, not findings: a search for
// fever also finds "no fever".
WITH 'night sweats' AS words, // text: the words to look for
     50 AS top, // how many rows
     'all' AS study
WITH study, top, [word IN split(toLower(words), ' ') WHERE word <> ''] AS words
WHERE size(words) > 0
// Each word is quoted, so that nothing in it is read as the index's own syntax.
WITH study, top, words, reduce(search = '', word IN words |
       search + ' +"' + replace(replace(word, '\\', ' '), '"', ' ') + '"') AS search
CALL db.index.fulltext.queryNodes(
  'note_text', search, CASE study WHEN 'all' THEN {limit: top} ELSE {} END
) YIELD node AS note
WHERE study = 'all' OR EXISTS { (note)<-[:INCLUDES]-(:Study {name: study}) }
WITH top, words, collect(note) AS notes
UNWIND notes[..top] AS note
MATCH (note)<-[:HAS_NOTE]-(patient)
WITH patient, note, size(split(toLower(note.text), words[0])[0]) AS place
RETURN patient.id AS patient, note.id AS note_id, note.date AS date, note.type AS note_type,
       substring(note.text, CASE WHEN 60 < place < size(note.text) THEN place - 60 ELSE 0 END, 200)
         AS excerpt
