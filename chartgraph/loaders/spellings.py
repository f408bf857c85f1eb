"""The usual headers of the fields that several tables share, the likeliest first."""

PATIENT_ID = (
    *("subject_id", "person_id", "pat_id", "pt_id", "patid", "patient_key", "patient_number"),
    *("patient_num", "patient_no", "participant_id", "respondent_id", "deid_patient_id", "mrn"),
    *("pat_mrn_id", "pat_mrn", "patient_mrn", "medical_record_number", "empi", "pid", "patient"),
    *("hospital_number", "hospital_no", "nhs_number", "nhs_no", "subject", "participant"),
)
NOTE_ID = (
    *("document_id", "doc_id", "report_id", "note_key", "note_number", "note_no", "text_id"),
    *("clinical_note_id", "report_number", "note_csn_id"),
)
ENCOUNTER_ID = (
    *("hadm_id", "visit_id", "visit_occurrence_id", "pat_enc_csn_id", "csn", "enc_id"),
    *("admission_id", "stay_id", "episode_id", "encounter_number", "visit_number", "encounter"),
)
DATE = (
    *("service_date", "date_of_service", "chartdate", "charttime", "contact_date", "visit_date"),
    *("encounter_date", "event_date", "datetime", "timestamp", "entry_date", "recorded_date"),
    *("created_date", "creation_date", "date_created", "created_at", "created", "dos"),
)
NOTE_DATE = (
    *("note_date", "note_datetime", "note_dt", "note_dttm", "date_of_note", "document_date"),
    *("doc_date", "report_date", *DATE, "create_instant_dttm", "note_time", "written", "authored"),
    *("letter_date", "clinic_date", "consultation_date", "appointment_date", "date_seen"),
)
