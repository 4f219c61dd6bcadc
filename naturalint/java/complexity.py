"""Cyclomatic complexity, by lizard. It is slow, so the lint path never imports this."""

import lizard

from naturalint.java.batch import Batch, Method
from naturalint.java.kinds import KIND, KINDS

_STAND_INS = {"STRING": '""', "TEXT_BLOCK": '""', "CHARACTER": "'c'", "OTHER": ""}
_TEXT_OF_KIND = [_STAND_INS.get(kind, "0" if kind.isupper() else kind) for kind in KINDS]
_TEXT_OF_KIND[KIND["IDENTIFIER"]] = "x"


def complexity(batch: Batch, method: Method) -> int:
    """lizard's count for one body, with the branches of the methods nested in it.

    On whole files lizard loses methods, so it gets one body at a time, without comments or names.
    """
    kinds = batch.kinds[method.body.start : method.body.stop].tolist()
    body = " ".join([_TEXT_OF_KIND[kind] for kind in kinds])
    analysis = lizard.analyze_file.analyze_source_code("C.java", f"class C{{void m(){{{body}}}}}")
    return 1 + sum(int(found.cyclomatic_complexity) - 1 for found in analysis.function_list)
