"""Asks Eclipse's completion engine, through its language server `jdtls`."""

import asyncio
import logging
import os
import re
import shutil
import tempfile
from collections.abc import Iterable, Mapping
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path, PurePosixPath
from typing import Any

from naturalint.errors import NaturalintError

_PACKAGE = re.compile(rb"^\s*package\s+([\w.]+)\s*;", re.MULTILINE)
_NAME = re.compile(r"[\w$]*")
_SNIPPET = 15
_PATIENCE_SECONDS = 300
_SETTINGS = {
    "import": {"maven": {"enabled": False}, "gradle": {"enabled": False}},
    "project": {"sourcePaths": ["src"]},
    "completion": {"maxResults": 0, "postfix": {"enabled": False}},
    "autobuild": {"enabled": False},
}


def launcher(given: str) -> Path:
    """The program that a path, or a name on the PATH, stands for."""
    if not find_spec("pygls"):
        raise NaturalintError("--jdtls needs pygls: pip install 'naturalint[lsp]'")
    if not (found := shutil.which(given)):
        raise NaturalintError(f"--jdtls: {given} is not a program that can be run")
    return Path(found).absolute()


def suggestions(
    jdtls: Path, sources: Mapping[str, bytes], cursors: Iterable[tuple[str, int]]
) -> list[list[str]]:
    """The names that Eclipse ranks at each (path, byte offset), with the file cut off there."""
    logging.getLogger("pygls").setLevel(logging.CRITICAL)  # jdtls has many messages of its own
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        try:
            return asyncio.run(_converse(jdtls, Path(scratch).resolve(), sources, cursors))
        except (RuntimeError, TimeoutError) as error:
            cause = str(error) or "it gave no answer"
            raise NaturalintError(
                f"{jdtls} failed ({cause}); it needs JAVA_HOME at a JDK 21+"
            ) from None


async def _converse(
    jdtls: Path, scratch: Path, sources: Mapping[str, bytes], cursors: Iterable[tuple[str, int]]
) -> list[list[str]]:
    from pygls.client import JsonRPCClient

    uris = _lay_out(sources, scratch / "project" / "src")
    client, ready = JsonRPCClient(), asyncio.Event()

    @client.feature("language/status")
    def note_status(status: Any) -> None:
        if status.type == "ServiceReady":
            ready.set()

    async def ask(method: str, **params: object) -> Any:
        answer = client.protocol.send_request_async(method, params)
        return await asyncio.wait_for(answer, _PATIENCE_SECONDS)

    def tell(method: str, **params: object) -> None:
        client.protocol.notify(method, params)

    # It looks up Gradle's host even with import off, unless there are no hosts.
    (scratch / "hosts").touch()
    no_hosts = f"--jvm-arg=-Djdk.net.hosts.file={scratch / 'hosts'}"
    folders = ("-data", str(scratch / "data"), "-configuration", str(scratch / "configuration"))
    await client.start_io(str(jdtls), no_hosts, *folders)
    try:
        options = {"settings": {"java": _SETTINGS}, "triggerFiles": [next(iter(uris.values()))]}
        root = (scratch / "project").as_uri()
        start = {"processId": os.getpid(), "rootUri": root, "initializationOptions": options}
        await ask("initialize", capabilities={}, **start)
        tell("initialized")
        await asyncio.wait_for(ready.wait(), _PATIENCE_SECONDS)
        answers = []
        for path, offset in cursors:
            document, text = {"uri": uris[path]}, sources[path][:offset].decode()
            opened = {**document, "languageId": "java", "version": 1, "text": text}
            tell("textDocument/didOpen", textDocument=opened)
            column = len(text.rpartition("\n")[2].encode("utf-16-le")) // 2
            end = {"line": text.count("\n"), "character": column}
            answers.append(
                _names(await ask("textDocument/completion", textDocument=document, position=end))
            )
            tell("textDocument/didClose", textDocument=document)
        return answers
    finally:
        with suppress(RuntimeError, TimeoutError):
            tell("exit")
            await asyncio.wait_for(client.stop(), _PATIENCE_SECONDS)  # type: ignore[no-untyped-call]


def _lay_out(sources: Mapping[str, bytes], root: Path) -> dict[str, str]:
    """Write each file where its package says, and return the URIs by path."""
    uris = {}
    for path, text in sources.items():
        package = _PACKAGE.search(text)
        folder = root.joinpath(*(package[1].decode().split(".") if package else ()))
        folder.mkdir(parents=True, exist_ok=True)
        file = folder / PurePosixPath(path).name
        file.write_bytes(text)
        uris[path] = file.as_uri()
    return uris


def _names(answer: Any) -> list[str]:
    """Best first, with overloads as one. Templates are not tokens."""
    items = [item for item in getattr(answer, "items", ()) if getattr(item, "kind", 0) != _SNIPPET]
    items.sort(key=lambda item: (getattr(item, "sortText", ""), item.label))
    return list(dict.fromkeys(match[0] for item in items if (match := _NAME.match(item.label))))
