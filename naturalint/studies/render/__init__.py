"""Results to text, a module per format."""
