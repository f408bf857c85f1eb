"""FHIR R4: bulk files, bundles and single resources."""
