"""Compares the methods that naturalint finds with those that javac's parser finds.

    python benchmarks/methods_vs_javac.py JAVA_HOME [FOLDER]

Without FOLDER, it reads that JDK's own sources. A method is its file, its name and its last line.
"""

import argparse
import subprocess
import sys
import tempfile
import zipfile
from collections import Counter
from pathlib import Path

from naturalint.java.parsing import parse_in_batches
from naturalint.java.source import decode

Methods = Counter[tuple[str, str, int]]


def by_javac(java_home: Path, paths: list[Path]) -> Methods:
    listing = subprocess.check_output(
        [java_home / "bin" / "java", Path(__file__).with_name("ListMethods.java")],
        input="".join(f"{path}\n" for path in paths),
        encoding="utf-8",
    )
    rows = (line.split("\t") for line in listing.splitlines())
    return Counter((path, name, int(line)) for path, name, line in rows)


def by_naturalint(paths: list[Path]) -> Methods:
    found: Methods = Counter()
    for batch in parse_in_batches(decode(str(path), path.read_bytes()) for path in paths):
        for file in batch.files:
            if reason := file.unreadable or file.oversized:
                print(f"refused: {file.path}: {reason}")
        for method in batch.methods:
            path = batch.files[method.file].path
            found[path, method.name.split()[0], method.end_line] += 1
            if method.partial:
                print(f"parsed in part: {path}:{method.line} {method.name}")
    return found


def compare(java_home: Path, folder: Path) -> int:
    paths = sorted(path for path in folder.rglob("*.java") if path.is_file())
    theirs, ours = by_javac(java_home, paths), by_naturalint(paths)
    for label, methods in (("only javac", theirs - ours), ("only naturalint", ours - theirs)):
        for path, name, line in methods:
            print(f"{label}: {path}:{line} {name}")
    print(
        f"{len(paths):,} files. javac: {theirs.total():,} methods. naturalint: {ours.total():,}."
        f" In both: {(theirs & ours).total():,}."
    )
    return int(theirs != ours)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("java_home", type=Path)
    parser.add_argument("folder", type=Path, nargs="?")
    args = parser.parse_args()
    if args.folder:
        return compare(args.java_home, args.folder)
    with tempfile.TemporaryDirectory() as scratch:
        with zipfile.ZipFile(args.java_home / "lib" / "src.zip") as sources:
            sources.extractall(scratch)
        return compare(args.java_home, Path(scratch))


if __name__ == "__main__":
    sys.exit(main())
