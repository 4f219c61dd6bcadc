"""The n-gram engine against KenLM, on the token kinds of real Java methods.

    python benchmarks/ngram.py --kenlm BIN --train FOLDER... --test FOLDER...

BIN holds lmplz, build_binary, query and kenlm_benchmark, built for orders up to 10. A FOLDER is a
source tree or a bare repository. The exit status is 1 if the two disagree on any probability.
"""

import argparse
import os
import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np

from naturalint.corpus.project import open_project
from naturalint.java.kinds import KINDS
from naturalint.java.parsing import parse_in_batches
from naturalint.ngram.counting import count
from naturalint.ngram.packing import pack
from naturalint.ngram.sentences import Sentences
from naturalint.ngram.smoothing import kneser_ney
from naturalint.ngram.table import Table
from naturalint.training.sources import Source

ORDER = 10
END = len(KINDS)


def methods(folders, limit):
    """Method bodies, each followed by the end symbol that KenLM predicts."""
    bodies = []
    for folder in folders:
        source, tokens = Source(open_project(folder)), 0
        for batch in parse_in_batches(source.read(source.java_files())):
            for method in batch.methods:
                bodies.append(np.append(batch.kinds[method.body.start : method.body.stop], END))
                tokens += len(method.body)
            if tokens >= limit / len(folders):
                break
    return Sentences.of(bodies)


def write_text(path, sentences, unknown):
    words = np.array([f"{symbol} " for symbol in range(unknown + 1)], object)
    words[unknown - 1] = "\n"
    path.write_text("".join(words[sentences.symbols]))


def timed(function, runs):
    """The result, with the least wall and CPU seconds, children included."""
    samples = []
    for _ in range(runs):
        wall, cpu = time.perf_counter(), sum(os.times()[:4])
        result = function()
        samples.append((time.perf_counter() - wall, sum(os.times()[:4]) - cpu))
    return result, np.min(samples, axis=0)


def compare(work, peer, ours, theirs):
    print(
        f"{work}: {ours[0]:.2f} s, {peer} {theirs[0]:.2f} s: {theirs[0] / ours[0]:.1f} times as"
        f" fast ({theirs[1] / ours[1]:.1f} times by CPU)"
    )


def main(args, scratch):
    def kenlm(program, *options, stdin=os.devnull):
        with open(scratch / stdin) as stream:
            command = [args.kenlm.resolve() / program, *options]
            done = subprocess.run(command, stdin=stream, cwd=scratch, capture_output=True)
        if done.returncode:
            sys.exit(done.stderr.decode())
        return done

    train, test = methods(args.train, args.tokens), methods(args.test, args.tokens // 4)
    # KenLM's vocabulary is what it saw in training, and one symbol for the rest.
    seen = np.unique(train.symbols)
    numbers = np.full(END + 1, len(seen))
    numbers[seen] = np.arange(len(seen))
    train, test = (Sentences(numbers[part.symbols], part.bounds) for part in (train, test))
    write_text(scratch / "train", train, len(seen))
    write_text(scratch / "test", test, len(seen))
    print(f"{len(train.symbols):,} training tokens, {len(test.symbols):,} test tokens")

    def estimate():
        estimated = kneser_ney(count(train, len(seen) + 1, ORDER))
        return estimated, pack(estimated)

    (estimated, table), ours = timed(estimate, args.runs)
    options = ("-o", str(ORDER), "-S", "2G", "-T", ".", "--discount_fallback", "--arpa", "arpa")
    lmplz, theirs = timed(lambda: kenlm("lmplz", *options, stdin="train"), args.runs)
    compare(f"Estimating {table.size:,} n-grams", "lmplz", ours, theirs)

    kenlm("build_binary", "probing", "arpa", "probing")
    logs, ours = timed(lambda: Table(table.arrays).log2_probabilities(test), args.runs)
    _, theirs = timed(lambda: kenlm("query", "-v", "summary", "probing", stdin="test"), args.runs)
    compare("Opening and scoring", "query", ours, theirs)
    (scratch / "ids").write_bytes(
        kenlm("kenlm_benchmark", "-v", "-m", "probing", stdin="test").stdout
    )
    options = ("-q", "-t", "1", "-b", "1000000", "-m", "probing")
    _, theirs = timed(lambda: kenlm("kenlm_benchmark", *options, stdin="ids"), args.runs)
    compare("The same, KenLM given integers too", "kenlm_benchmark", ours, theirs)

    exact = pack(estimated, quantised=False).log2_probabilities(test)
    print(
        f"Table: {table.nbytes / table.size:.2f} bytes per n-gram; quantising moves cross-entropy"
        f" by {(exact - logs).mean():+.4f} bits, and a token by {np.abs(exact - logs).mean():.4f}"
    )
    # Each token is printed as `word=id matched-length log10`.
    fields = kenlm("query", "-v", "word", "probing", stdin="test").stdout.split()
    expected = np.array(fields[2::3], float) * np.log2(10)
    # lmplz estimates discounts with one n-gram per order at its raw count, so they differ a little.
    discounts = np.array(re.findall(rb"\d D1=(\S+) D2=(\S+) D3\+=(\S+)", lmplz.stderr), float)
    alike = kneser_ney(count(train, len(seen) + 1, ORDER), discounts=discounts.tolist())
    gap = np.abs(pack(alike, quantised=False).log2_probabilities(test) - expected).max()
    print(
        f"Largest difference from KenLM for one token, unquantised: {gap:.5f} bits with its"
        f" discounts, {np.abs(exact - expected).max():.5f} with ours"
    )
    return int(gap > 0.001)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--kenlm", type=Path, required=True, metavar="BIN")
    parser.add_argument("--train", type=Path, nargs="+", required=True, metavar="FOLDER")
    parser.add_argument("--test", type=Path, nargs="+", required=True, metavar="FOLDER")
    parser.add_argument("--tokens", type=int, default=13_600_000, help="to train on, at most")
    parser.add_argument("--runs", type=int, default=3)
    with tempfile.TemporaryDirectory() as folder:
        sys.exit(main(parser.parse_args(), Path(folder)))
