"""The language server, through the protocol and in a real editor."""

import json
import os
import shutil
import subprocess

import pytest

from tests.editor.client import COMMAND, Client

NOTE = "# Sums\n\n😀 So $2(x + 1) = 2x + 3 = 2 + 2x$.\n\n$$a + a = 2a$$\n"


@pytest.fixture(scope="module")
def client(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("THEORYKIT_CACHE", str(tmp_path_factory.mktemp("cache")))
        with Client() as client:
            yield client
    assert client.process.returncode == 0


@pytest.fixture
def uri(tmp_path):
    return (tmp_path / "my notes.md").as_uri()


def position(line, character):
    return {"line": line, "character": character}


def test_a_slip_is_marked_in_the_editors_units_and_its_fix_clears_it(client, uri):
    first, *_ = found = client.open(uri, NOTE)
    assert first["range"] == {"start": position(2, 7), "end": position(2, 24)}
    assert (first["code"], first["severity"]) == ("wrong-step", 2)
    action, *_ = client.ask(
        "textDocument/codeAction",
        textDocument={"uri": uri},
        range=first["range"],
        context={"diagnostics": found},
    )
    [edit] = action["edit"]["changes"][uri]
    assert edit == {"range": {"start": position(2, 23), "end": position(2, 24)}, "newText": "2"}
    version = client.published[-1]["version"]
    versioned = {"textDocument": {"uri": uri, "version": version}, "edits": [edit]}
    assert action["edit"]["documentChanges"] == [versioned]
    assert client.diagnostics(client.type(uri, NOTE.replace("+ 3", "+ 2"))) == []


def test_a_hover_shows_the_reading_and_the_proof_or_the_counterexample(client, uri):
    def hover(*at):
        found = client.ask("textDocument/hover", textDocument={"uri": uri}, position=position(*at))
        return found and found["contents"]["value"]

    client.published.clear()
    client.open(uri, NOTE)
    while sum(found["uri"] == uri for found in client.published) < 2:  # the second has the proofs
        client.receive()
    assert hover(4, 3).startswith("**proved**")
    assert hover(4, 3).count("a + a = 2*a") >= 2  # as it was read, and in its proof
    assert "counterexample" in hover(2, 8)
    assert hover(0, 2) is None


def test_half_typed_text_never_stops_it_and_stale_work_is_dropped(client, uri):
    client.open(uri, "")
    versions = [client.type(uri, NOTE[:length]) for length in range(len(NOTE) + 1)]
    before = len(client.published)
    assert client.diagnostics(versions[-1])
    assert len(client.published) - before < len(versions) / 2
    for text in ("$$\\frac{", "\\begin{align} x &=", "$x = \ud83d$", "\0", "$" * 999):
        assert client.diagnostics(client.type(uri, text)) == []


def test_an_edit_moves_the_warnings_below_it_and_in_the_end_reaches_them(client, uri):
    text = "Text.\n\n$$1 - y < e^{-y}$$\n"
    assert len(client.open(uri, text)) == 1
    version = client.type(uri, "<!-- theorykit: assume y > 0 -->\n\n" + text)
    assert [found["range"]["start"]["line"] for found in client.diagnostics(version)] == [4]
    client.published.clear()
    assert client.diagnostics(version) == []


def test_a_faulty_directive_is_an_error_on_its_line(client, uri):
    [fault] = client.open(uri, "\n\n<!-- theorykit: asume x > 0 -->")
    assert (fault["severity"], fault["range"]["start"]["line"]) == (1, 2)
    assert "did you mean 'assume'" in fault["message"]


def test_an_unsaved_buffer_is_read_in_its_language(client):
    assert client.open("untitled:1", "% $1 + 1 = 3$\n    $1 + 1 = 3$", "latex")


NEOVIM = """
local id = vim.lsp.start_client({ name = "theorykit", cmd = vim.json.decode(vim.env.SERVER) })
vim.lsp.buf_attach_client(0, id)
assert(vim.wait(60000, function() return #vim.diagnostic.get(0) > 0 end), "no warning")
vim.api.nvim_win_set_cursor(0, { vim.diagnostic.get(0)[1].lnum + 1, vim.diagnostic.get(0)[1].col })
vim.ui.select = function(actions, _, choose) choose(actions[1]) end
vim.lsp.buf.code_action()
assert(vim.wait(60000, function() return #vim.diagnostic.get(0) == 0 end), "the warning stays")
vim.cmd("write")
"""


@pytest.mark.skipif(not shutil.which("nvim"), reason="there is no Neovim")
def test_in_neovim_a_code_action_mends_the_file(tmp_path):
    (tmp_path / "notes.md").write_text(NOTE, "utf-8")
    (tmp_path / "run.lua").write_text(NEOVIM)
    homes = dict.fromkeys(["XDG_CACHE_HOME", "XDG_STATE_HOME"], str(tmp_path))
    done = subprocess.run(
        ["nvim", "--headless", "--clean", "-n", "notes.md", "+luafile run.lua", "+qall!"],
        cwd=tmp_path,
        env=os.environ | homes | {"SERVER": json.dumps(COMMAND)},
        capture_output=True,
        text=True,
        timeout=150,
    )
    assert (tmp_path / "notes.md").read_text("utf-8") == NOTE.replace("+ 3", "+ 2"), done.stderr
