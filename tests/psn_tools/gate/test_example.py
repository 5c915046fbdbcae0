import inspect
import runpy
from pathlib import Path

ROOT = Path(__file__).parents[3]


def test_the_loop_in_the_docs_repairs_a_reply_and_keeps_the_skill(capsys):
    example = runpy.run_path(str(ROOT / "examples/voyager_loop.py"), run_name="__main__")

    printed = capsys.readouterr().out
    assert printed.count("Prompt:") == 2
    assert printed.endswith("Learned: chop\nLibrary: chop\n")
    assert inspect.getsource(example["learn"]) in (ROOT / "docs/gate.md").read_text("utf-8")
