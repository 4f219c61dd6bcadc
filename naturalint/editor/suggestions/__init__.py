"""Next-token suggestions, from the text before the cursor, the project and the shipped model.

    words --> outline --> cues --> votes --> candidates --> features --> ranker

A cue is one way to describe a position, such as its last three words. The nearest positions with
the same cue, in the file and in the project, vote for the word that followed them, and a small
network weighs the votes against scope, recency and the shipped n-grams.

Every step takes many positions of a file at once and looks only backwards from each, so the study
and the editor run the same code.
"""
