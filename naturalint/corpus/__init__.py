"""Manifests, clones, files at a revision and mined fixes."""
