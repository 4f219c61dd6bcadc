"""The model file: n-gram tables, calibration and provenance."""
