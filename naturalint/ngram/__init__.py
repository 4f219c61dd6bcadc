"""The n-gram engine: arrays of integers in, log2 probabilities out.

    Sentences --count, merge--> Counts --kneser_ney, add_k--> Estimate --pack--> Table

`pruning` chooses which n-grams an estimate keeps, and `context` mixes a table with the file at
hand. Import from the modules, so that a run that only scores does not load the estimators.
"""
