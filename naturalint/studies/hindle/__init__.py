"""Hindle, Barr, Su, Gabel and Devanbu, "On the Naturalness of Software" (ICSE 2012)."""
