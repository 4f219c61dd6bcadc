"""Corpus to model, with the rules' own feature code."""
