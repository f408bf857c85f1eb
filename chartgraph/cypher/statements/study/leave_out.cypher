UNWIND $rows AS id
MATCH (:Note {id: id})<-[includes:INCLUDES]-(study)
WHERE study.name = $study
DELETE includes
