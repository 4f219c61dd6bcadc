"""Methods and a model to findings."""
