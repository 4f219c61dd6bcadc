"""Randák, "N-Grams as a Measure of Naturalness and Complexity" (Linnaeus University, 2019)."""
