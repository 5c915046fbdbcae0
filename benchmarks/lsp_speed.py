"""Times the language server's answer to an edit: `python -m benchmarks.lsp_speed`.

A real client opens skills of a folder, one after another, and types a line into each. The time runs
from sending the change to receiving its diagnostics.
"""

import asyncio
import os
import statistics
import sys
import tempfile
import time
from pathlib import Path

from lsprotocol import types as lsp
from pygls.lsp.client import LanguageClient

from benchmarks.lint_speed import copies, source_libraries

SIZES, FILES = (200, 2000), 40
LINES = ('bot.chat("a");', "bot.chat(", 'await mineBlock(bot, "oak_lo", 1);', "nowhere(bot);")


async def measure(folder, skills):
    client, published = LanguageClient("benchmark", "1"), asyncio.Queue()
    client.feature(lsp.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)(lambda p: published.put_nowait(p))

    async def timed(send, params):
        start = time.perf_counter()
        send(params)
        await published.get()
        return 1000 * (time.perf_counter() - start)

    await client.start_io(sys.executable, "-m", "psn_tools", "lsp")
    await client.initialize_async(lsp.InitializeParams(lsp.ClientCapabilities()))
    openings, edits = [], []
    for skill in skills[:: max(1, len(skills) // FILES)]:
        uri = (folder / f"{skill.name}.js").as_uri()
        item = lsp.TextDocumentItem(uri, "javascript", 0, skill.code)
        if openings:
            await close(client, published, openings[-1][0])
        opened = lsp.DidOpenTextDocumentParams(item)
        openings.append((uri, await timed(client.text_document_did_open, opened)))
        for version, line in enumerate(LINES, 1):
            text = skill.code.replace("{\n", f"{{\n  {line}\n", 1)
            change = lsp.DidChangeTextDocumentParams(
                lsp.VersionedTextDocumentIdentifier(version, uri),
                [lsp.TextDocumentContentChangeWholeDocument(text)],
            )
            edits.append(await timed(client.text_document_did_change, change))
    await client.shutdown_async(None)
    client.exit(None)
    await client.stop()
    return [took for _, took in openings], edits


async def close(client, published, uri):
    client.text_document_did_close(lsp.DidCloseTextDocumentParams(lsp.TextDocumentIdentifier(uri)))
    await published.get()


def main():
    sources = source_libraries()
    for size in SIZES:
        with tempfile.TemporaryDirectory() as name, tempfile.TemporaryDirectory() as cache:
            os.environ["PSN_CACHE_DIR"] = cache
            folder, skills = Path(name), copies(sources, size)
            for skill in skills:
                (folder / f"{skill.name}.js").write_text(skill.code, "utf-8")
            openings, edits = asyncio.run(measure(folder, skills))
            restarted, _ = asyncio.run(measure(folder, skills[:1]))
        print(
            f"{size:5} skills: {len(edits)} edits, median {statistics.median(edits):.1f} ms, "
            f"95th percentile {statistics.quantiles(edits, n=20)[-1]:.1f} ms, "
            f"most {max(edits):.1f} ms. Opening: the first file {openings[0]:.0f} ms, "
            f"the first after a restart {restarted[0]:.0f} ms, "
            f"later ones {statistics.median(openings[1:]):.0f} ms"
        )


if __name__ == "__main__":
    main()
