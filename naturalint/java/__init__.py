"""Source to methods, tokens, scopes and views: the only user of tree-sitter."""
