"""A synthetic cohort, written as the plain tables that a user would load."""

from chartgraph.demo.cohort import DEFAULT_SEED, CohortFiles, write_cohort

__all__ = ["DEFAULT_SEED", "CohortFiles", "write_cohort"]
