"""What changed, as (path, old text, new text)."""
