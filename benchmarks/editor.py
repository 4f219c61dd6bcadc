"""The language server's latency, from an edit to its answer, as a client over stdio sees it.

    python benchmarks/editor.py FOLDER

FOLDER holds a project's sources; no file in it is changed. Lines are typed again, a character at
a time, in the five files whose length is nearest to 1,000 lines.
"""

import argparse
import asyncio
import itertools
import random
import sys
import time
from collections import defaultdict
from pathlib import Path

import numpy as np
from lsprotocol import types
from pygls.lsp.client import LanguageClient

FILES, LINES_PER_FILE = 5, 6


def keystrokes(text, draw):
    """Each state of the text, with its cursor, as some statements are typed again."""
    lines = text.split("\n")
    statements = [n for n, line in enumerate(lines) if line.endswith(");") and line.isascii()]
    for number in draw.sample(statements, min(LINES_PER_FILE, len(statements))):
        line = lines[number]
        for column in range(len(line) - len(line.lstrip()), len(line) + 1):
            typed = [*lines[:number], line[:column], *lines[number + 1 :]]
            yield "\n".join(typed), types.Position(number, column)


async def measure(root):
    texts = {file: file.read_text("utf-8", "replace") for file in sorted(root.rglob("*.java"))}
    files = sorted(texts, key=lambda file: abs(texts[file].count("\n") - 1000))[:FILES]
    print(f"{len(texts):,} files, {sum(text.count(chr(10)) for text in texts.values()):,} lines")

    client, published, is_read = LanguageClient("benchmark", "1"), asyncio.Queue(), asyncio.Event()
    client.feature(types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)(lambda sent: published.put_nowait(sent))
    client.feature(types.WINDOW_LOG_MESSAGE)(lambda sent: "read" in sent.message and is_read.set())
    await client.start_io(sys.executable, "-m", "naturalint", "lsp")
    start = types.InitializeParams(types.ClientCapabilities(), root_uri=root.as_uri())
    await client.initialize_async(start)
    client.initialized(types.InitializedParams())
    seconds, started = defaultdict(list), time.perf_counter()

    async def keystroke(uri, text, cursor, phase=""):
        pressed = time.perf_counter()
        document = types.VersionedTextDocumentIdentifier(time.monotonic_ns() // 10**6 % 2**31, uri)
        change = types.TextDocumentContentChangeWholeDocument(text)
        client.text_document_did_change(types.DidChangeTextDocumentParams(document, [change]))
        asked = types.CompletionParams(types.TextDocumentIdentifier(uri), cursor)
        await client.text_document_completion_async(asked)
        seconds[f"suggestion{phase}"].append(time.perf_counter() - pressed)
        await published.get()
        seconds[f"findings{phase}"].append(time.perf_counter() - pressed)
        typed = text.split("\n")[cursor.line].strip()
        if not phase and (not typed or typed.endswith(");")):
            seconds["findings once the line is whole"].append(time.perf_counter() - pressed)

    for file in files:
        item = types.TextDocumentItem(file.as_uri(), "java", 0, texts[file])
        client.text_document_did_open(types.DidOpenTextDocumentParams(item))
        await published.get()
        states = list(keystrokes(texts[file], random.Random(0)))
        if not is_read.is_set():
            for text, cursor in itertools.takewhile(
                lambda _: not is_read.is_set(), itertools.cycle(states)
            ):
                await keystroke(file.as_uri(), text, cursor, " while reading")
                await asyncio.sleep(0.15)
            print(f"Read in {time.perf_counter() - started:.1f} s, while typing")
        for text, cursor in states:
            await keystroke(file.as_uri(), text, cursor)
    await client.shutdown_async(None)
    client.exit(None)
    await client.stop()

    for name, samples in seconds.items():
        median, high = np.percentile(samples, [50, 95]) * 1000
        print(f"{name}: median {median:.0f} ms, 95th percentile {high:.0f} ms, of {len(samples)}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("folder", type=Path)
    asyncio.run(measure(parser.parse_args().folder.resolve()))
