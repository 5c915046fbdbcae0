from psn_tools.servers.lsp import saved


def test_only_a_changed_file_is_read_again(tmp_path, monkeypatch):
    for name in ("a.js", "b.js", "c.js"):
        (tmp_path / name).write_text("1")
    files = saved.SavedFiles(tmp_path)
    assert files.settled() == {}
    monkeypatch.setattr(saved, "_SETTLED_NANOSECONDS", -(10**9))
    before = files.settled()
    (tmp_path / "a.js").write_text("22")
    (tmp_path / "c.js").unlink()
    monkeypatch.setattr(saved, "read_file", lambda path: b"again " + path.read_bytes())
    assert files.settled() == {"a.js": b"again 22", "b.js": before["b.js"]}
