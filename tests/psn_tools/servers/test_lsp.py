"""`psn lsp`, driven by pytest-lsp's client over standard streams."""

import shutil

import pytest
import pytest_lsp
from lsprotocol import types as lsp
from pygls.exceptions import JsonRpcException

from tests.psn_tools.servers.conftest import CHOP, PSN, SAW

pytestmark = pytest.mark.asyncio(loop_scope="module")
# Before the name stand a character of two UTF-16 units, and one that Python takes for a line's end.
ODD = CHOP.replace("await", 'bot.chat("🌲\u2028é"); await').replace("_log", "_logs")
ODD = ODD.replace("\n", "\r\n")
NAME_AT = 41


@pytest_lsp.fixture(
    scope="module", loop_scope="module", config=pytest_lsp.ClientServerConfig([*PSN, "lsp"])
)
async def client(lsp_client: pytest_lsp.LanguageClient):
    abilities = pytest_lsp.client_capabilities("visual-studio-code")
    await lsp_client.initialize_session(lsp.InitializeParams(abilities))
    yield
    await lsp_client.shutdown_session()


class Document:
    def __init__(self, client, path):
        self.client, self.uri, self.version = client, path.as_uri(), 0
        self.name = lsp.TextDocumentIdentifier(self.uri)

    async def type(self, text):
        """Gives the diagnostics that follow."""
        if self.version:
            named = lsp.VersionedTextDocumentIdentifier(self.version, self.uri)
            change = lsp.TextDocumentContentChangeWholeDocument(text)
            self.client.text_document_did_change(lsp.DidChangeTextDocumentParams(named, [change]))
        else:
            item = lsp.TextDocumentItem(self.uri, "javascript", 0, text)
            self.client.text_document_did_open(lsp.DidOpenTextDocumentParams(item))
        self.version += 1
        await self.hover(0, 0)  # The server answers in order.
        return self.diagnostics

    @property
    def diagnostics(self):
        return list(self.client.diagnostics[self.uri])

    async def hover(self, *at):
        found = await self.client.text_document_hover_async(lsp.HoverParams(*self.at(*at)))
        return found and found.contents.value

    async def completions(self, *at):
        found = await self.client.text_document_completion_async(
            lsp.CompletionParams(*self.at(*at))
        )
        return {item.label for item in found}

    async def rename(self, name, *at):
        return await self.client.text_document_rename_async(lsp.RenameParams(*self.at(*at), name))

    def at(self, line, character):
        return self.name, lsp.Position(line, character)


@pytest.fixture
def folder(tmp_path):
    (folder := tmp_path / "my skills é").mkdir()
    (folder / "chop.js").write_text(CHOP)
    (folder / "saw.js").write_text(SAW)
    return folder


def span(found):
    return found.range.start.line, found.range.start.character, found.range.end.character


async def test_findings_follow_the_typing_in_utf16_and_have_fixes(client, folder):
    chop, saw = Document(client, folder / "chop.js"), Document(client, folder / "saw.js")
    assert await saw.type(SAW) == []
    (finding,) = await chop.type(ODD)
    assert (finding.code, span(finding)) == ("unknown-name", (1, NAME_AT, NAME_AT + 10))
    asked = lsp.CodeActionParams(chop.name, finding.range, lsp.CodeActionContext([finding]))
    (action,) = await client.text_document_code_action_async(asked)
    (edit,) = action.edit.changes[chop.uri]
    assert (edit.new_text, span(edit)) == ('"oak_log"', span(finding))
    assert "oak_log" in await chop.completions(1, NAME_AT + 3)

    await chop.type(CHOP.replace("chop", "fell"))
    assert [each.code for each in saw.diagnostics] == ["undefined-name"]
    client.text_document_did_close(lsp.DidCloseTextDocumentParams(chop.name))
    await saw.hover(0, 0)
    assert (chop.diagnostics, saw.diagnostics) == ([], [])


async def test_names_are_explained_and_completed(client, folder):
    saw = Document(client, folder / "saw.js")
    await saw.type(SAW.replace("}", "  await bot.waitForTicks(mcData.itemsByName.chest.id);\n}"))
    assert (await saw.hover(1, 9)).startswith("async function chop(bot)")
    assert "CraftableName" in await saw.hover(2, 10)
    assert "makes 4 from 1 oak_log" in await saw.hover(2, 28)
    assert "Promise" in await saw.hover(3, 15)
    assert "at a crafting table" in await saw.hover(3, 46)
    for typed, fitting, unfit in [
        ('await killMob(bot, "', "cow", "stone"),
        ("mcData.blocksByName.", "stone", "stick"),
        ('await smeltItem(bot, "sand", "co', "coal", "cobblestone"),
    ]:
        await saw.type(f"async function saw(bot) {{\n{typed}\n}}")
        offered = await saw.completions(1, len(typed))
        assert (fitting in offered, unfit in offered) == (True, False), typed


async def test_a_function_is_found_and_renamed_across_files(client, folder):
    saw, chop = Document(client, folder / "saw.js"), (folder / "chop.js").as_uri()
    await saw.type(SAW)
    found = await client.text_document_definition_async(lsp.DefinitionParams(*saw.at(1, 9)))
    assert (found.uri, span(found)) == (chop, (0, 15, 19))
    asked = lsp.ReferenceParams(lsp.ReferenceContext(True), *saw.at(1, 9))
    uses = await client.text_document_references_async(asked)
    assert {(use.uri, span(use)) for use in uses} == {(chop, (0, 15, 19)), (saw.uri, (1, 8, 12))}

    *edited, moved = (await saw.rename("fell", 1, 9)).document_changes
    texts = {each.text_document.uri: each.edits[0].new_text for each in edited}
    assert texts == {chop: CHOP.replace("chop", "fell"), saw.uri: SAW.replace("chop", "fell")}
    assert (moved.old_uri, moved.new_uri) == (chop, (folder / "fell.js").as_uri())
    with pytest.raises(JsonRpcException, match="already in use"):
        await saw.rename("mineBlock", 1, 9)


async def test_an_import_is_followed_in_typescript(client, tmp_path):
    (tmp_path / "greet.ts").write_text("export function greet(name: string) { return name; }")
    main = Document(client, tmp_path / "main.ts")
    code = 'import { createBot } from "mineflayer";\nimport { greet } from "./greet";\n'
    (finding,) = await main.type(code + "const bot = createBot({});\nbot.chatt(greet('a'));")
    assert finding.code == "unknown-member"
    found = await client.text_document_definition_async(lsp.DefinitionParams(*main.at(3, 11)))
    assert (found.uri, span(found)) == ((tmp_path / "greet.ts").as_uri(), (0, 16, 21))


async def test_bad_requests_and_a_lost_library_leave_it_serving(client, folder):
    saw = Document(client, folder / "saw.js")
    await saw.type("async function saw(bot) { for (;;) {} }")
    assert await saw.hover(99, 99) is None
    assert await Document(client, folder / "never opened.js").hover(0, 0) is None
    shutil.rmtree(folder)
    client.text_document_did_save(lsp.DidSaveTextDocumentParams(saw.name))
    assert [each.code for each in await saw.type("async function saw(")] == ["syntax-error"]
    assert "my skills é" in client.messages[-1].message
