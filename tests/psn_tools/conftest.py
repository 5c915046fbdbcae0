import json
from contextlib import closing

import pytest

import psn_tools as psn
from psn_tools.agent.store.reading import read_run
from tests.psn_tools.agent.models.scripted import KEY, Script


@pytest.fixture(params=["anthropic", "openai"])
def script(request, monkeypatch):
    monkeypatch.setenv(f"{request.param.upper()}_API_KEY", KEY)
    with closing(Script(request.param)) as script:
        yield script


@pytest.fixture
def scripted_run(script, tmp_path):
    """Learns tasks, each the items to gain, a text, or a text and its goal. Gives the record."""

    def entry(number, task):
        if isinstance(task, tuple):
            return f"[[task]]\ntext = {json.dumps(task[0])}\n{task[1]}\n"
        if isinstance(task, str):
            return f"[[task]]\ntext = {json.dumps(task)}\n"
        table = ", ".join(f"{item} = {count}" for item, count in task.items())
        return f'[[task]]\ntext = "task {number}"\ngain = true\ninventory = {{ {table} }}\n'

    def run(*tasks, iterations=20, budget=None, **settings):
        file = tmp_path / "tasks.toml"
        file.write_text("".join(entry(*each) for each in enumerate(tasks, 1)))
        plain = {"rehearsals": 0, "gating": False, "retention": False, "task_attempts": 1}
        plain |= {"tasks": str(file)} if tasks else {"curriculum": "model"}
        options = psn.LearnOptions(model=script.model, **plain | settings)
        limits = {"iterations": iterations, "budget": budget}
        run.ending = psn.learn(run.folder, options, service=script.service, **limits)
        return read_run(run.folder)

    run.folder = tmp_path / "run"
    return run
