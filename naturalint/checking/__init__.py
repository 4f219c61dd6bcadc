"""The one pipeline: changed methods, old against new, suppressions, baseline, workers."""
