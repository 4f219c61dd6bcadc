"""The thesis's figures, by the number of the table that holds them."""

from naturalint.studies.render.cells import spread

SOURCE = "Randák (2019)"
BASELINE = "baseline sample"

#: Table 5.1.1: projects and files.
SAMPLES = {
    "train": (10_000, 1_231_645),
    "test": (2_000, 224_029),
    "dev": (1_000, 98_638),
    "baseline": (100, 12_394),
}
#: Table 5.1.2: tokens by percentile.
METHOD_SIZES = {"90": 130, "95": 218, "98": 378, "99": 541, "99.9": 1_663, "100": 121_497}
#: Table 5.1.4.1, without `goto` and `const`, which the thesis then removes.
VOCABULARY = {"keywords": 61, "literals": 13, "identifiers": 1, "separators": 10, "operators": 40}
#: Section 5.1.4 names these among the tokens that its corpus lacked.
UNSEEN = ("package", "import", "->", "::")
#: Table 5.2.3.1, in our spelling.
COMMONEST = {
    1: ("IDENTIFIER", "(", ")", ".", ";"),
    2: ("IDENTIFIER (", ". IDENTIFIER", "IDENTIFIER .", ") ;", "( IDENTIFIER"),
    3: (
        "IDENTIFIER . IDENTIFIER",
        ". IDENTIFIER (",
        "IDENTIFIER ( IDENTIFIER",
        "IDENTIFIER ( )",
        ") ; IDENTIFIER",
    ),
}
#: Section 5.2.1: megabytes on disk by order, on the baseline sample. The 20-gram took over 200 s.
MODEL_MEGABYTES = {10: 0.175 * 2**30 / 1e6, 20: 2.5 * 2**30 / 1e6}
BUILD_SECONDS = {20: 200}
#: Table 5.2.2.1: cross-entropy of the dev sample by k.
ADD_K = {
    0.0001: 1.3564,
    0.001: 1.3335,
    0.005: 1.3228,
    0.01: 1.3223,
    0.02: 1.3264,
    0.05: 1.3423,
    0.1: 1.3655,
    0.2: 1.4016,
    0.5: 1.4747,
    0.8: 1.5259,
    1.0: 1.5538,
}
#: Table 5.3.2: mean and standard deviation of the test sample's projects.
TEST_ENTROPY = (1.2547, 0.2062)
#: Tables 5.3.1, 5.3.2 and 6.2.1: files, methods and cross-entropy.
PROJECTS = {
    BASELINE: (12_394, 104_674, 1.2588),
    "elasticsearch": (2_611, 22_785, 1.3059),
    "hive": (1_407, 20_647, 1.1616),
    "log4j": (309, 2_940, 1.1740),
    "rhino": (352, 5_868, 1.1945),
    "zookeeper": (430, 3_807, 1.2425),
}
_AGAINST = ("complexity", "lines", "tokens")
#: Tables 5.3.2 and 6.1.1.
_PEARSON = {
    "naturalness": {
        BASELINE: (-0.4569, -0.6960, -0.8915),
        "elasticsearch": (-0.5211, -0.8216, -0.9661),
        "hive": (-0.6569, -0.8941, -0.9529),
        "log4j": (-0.7240, -0.9407, -0.9832),
        "rhino": (-0.7300, -0.9179, -0.9573),
        "zookeeper": (-0.6829, -0.8124, -0.9751),
    },
    "per token": {BASELINE: (0.02632, 0.0652, 0.06096)},
}
#: Table 5.3.3: the most lines of each size class.
LINE_CLASSES = (5, 10, 20, 50)
#: Jurafsky and Martin's Berkeley Restaurant bigrams, as (history, word), which section 4.2 uses.
BIGRAMS = {
    ("i", "want"): 0.33,
    ("want", "to"): 0.66,
    ("to", "eat"): 0.28,
    ("chinese", "food"): 0.52,
}


def pearson(score: str, against: str, project: str) -> float | None:
    found = _PEARSON[score].get(project)
    return found[_AGAINST.index(against)] if found else None


def span(score: str, against: str) -> str:
    """The range of Pearson's r over the published projects."""
    return spread(row[_AGAINST.index(against)] for row in _PEARSON[score].values())
