"""The language server: findings, quick fixes and completions."""
