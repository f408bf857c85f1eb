UNWIND $rows AS id
MATCH (:Patient {id: id})<-[enrols:ENROLS]-(study)
WHERE study.name = $study
DELETE enrols
