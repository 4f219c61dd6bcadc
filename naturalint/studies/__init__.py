"""The studies of `naturalint evaluate`, a module each."""
