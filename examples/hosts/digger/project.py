"""A project has a `digger.json`. Each file is a bare body under a line that gives its title."""

from pathlib import PurePath

from analyzer.hosts.projects import Detection, Files, Project, Unit
from analyzer.library import HostSettings, Skill


def detect(files: Files) -> Detection | None:
    if "digger.json" in files.names(files.folder):
        return Detection("the folder has a digger.json", is_certain=True)
    return None


def read(files: Files) -> Project:
    return Project([_unit(files, path) for path in files.chosen], HostSettings("digger"))


def _unit(files: Files, path: PurePath) -> Unit:
    title, _, body = (files.read(path) or "").partition("\n")
    return Unit(
        path,
        Skill(path.stem, body, title, form="body"),
        locate=lambda line, column: (line + 1, column),
        stored=lambda code: f"{title}\n{code}",
    )
