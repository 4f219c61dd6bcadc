"""One-token fixes, found in a project's history."""
