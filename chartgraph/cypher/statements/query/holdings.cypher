RETURN EXISTS { (note:Note) WHERE note.date IS NOT NULL } AS dates,
       EXISTS { (note:Note) WHERE note.text IS NOT NULL } AS text,
       EXISTS { (:Code {kind: 'diagnosis'}) } AS diagnoses
