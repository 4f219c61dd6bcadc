"""Findings to text, a module per format."""
