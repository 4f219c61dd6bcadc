"""Suggestions and the language server."""
