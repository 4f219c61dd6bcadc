"""Learns the `likely-slip` ranker: networks from ordinary code, then forests from real fixes."""
