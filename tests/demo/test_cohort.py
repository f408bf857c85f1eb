import pandas as pd

from chartgraph.demo import truth, write_cohort


def test_the_seed_decides_the_cohort(tmp_path):
    first, again, other = (
        write_cohort(tmp_path / name, patients=30, seed=seed)
        for name, seed in (("first", 1), ("again", 1), ("other", 2))
    )
    assert [path.read_bytes() for path in first] == [path.read_bytes() for path in again]
    assert first.notes.read_bytes() != other.notes.read_bytes()


def test_the_tables_agree_with_each_other(tmp_path):
    notes, patients, stays, codes = map(pd.read_csv, write_cohort(tmp_path, patients=200))
    assert notes.note_id.is_unique
    assert set(notes.patient_id) == set(patients.patient_id)

    on_ward = notes.merge(stays, on=["encounter_id", "patient_id"])
    assert len(on_ward) == notes.encounter_id.notna().sum() > 0
    assert on_ward.date.between(on_ward.start, on_ward.end).all()

    dead = patients.dropna(subset="death_date").set_index("patient_id").death_date
    assert notes.groupby("patient_id").date.max()[dead.index].tolist() == dead.tolist() != []

    cancer = codes[(codes.system == "ICD10") & codes.code.str.match("C18|C19|C20")]
    assert set(cancer.patient_id) == set(patients.dropna(subset="stage").patient_id)
    assert truth.EXAMPLE_PATIENT in set(cancer.patient_id)
