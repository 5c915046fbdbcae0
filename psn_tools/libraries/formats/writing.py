"""Changes a library in place, where the change can be undone."""

from __future__ import annotations

from pathlib import Path

from analyzer.errors import PsnError
from analyzer.library import Library
from psn_tools.libraries.formats.finding import find_library
from psn_tools.libraries.formats.journal import Change, Journal
from psn_tools.libraries.formats.scripts import Scripts
from psn_tools.libraries.formats.stored import Contents, StoredLibrary
from psn_tools.libraries.transaction import Access


def write_in_place(stored: StoredLibrary, library: Library) -> list[Path]:
    """Saves a library over its files, unless they changed on disk. Gives those that it wrote."""
    require_same_keys(stored, library)
    after = stored.render(library)
    if not after:
        return []
    if not stored.path.is_dir() and not stored.path.is_file():
        raise PsnError(f"{stored.path} is not a regular file, so it cannot be changed in place")
    journal = Journal(stored.path)
    with journal.lock():
        journal.recover()
        _require_unchanged(stored)
        before = {name: stored.files.get(name) for name in after}
        privacy = stored.privacy([name for name in after if name in stored.files])
        journal.commit(Change(before, after, _access(stored, after, privacy)), privacy)
    return [stored.root / name for name in after]


def undo(path: Path) -> list[Path]:
    """Take back the last change in place. Gives the files that were restored."""
    # A folder with a history of its own is meant, whatever has been put below it since.
    journal = Journal(path if Journal(path).folder.is_dir() else find_library(path))
    with journal.lock():
        return journal.undo()


def require_same_keys(stored: StoredLibrary, library: Library) -> None:
    differing = sorted(stored.library.skills.keys() ^ library.skills.keys())
    if differing := [name for name in differing if not stored.may_come_or_go(name)]:
        why = (
            stored.why_fixed
            if isinstance(stored, Scripts)
            else "Voyager would not start, as the entries must match the vectordb folder beside it"
        )
        raise PsnError(f"{stored.path}: cannot add or remove {', '.join(differing)}: {why}")


def _access(stored: StoredLibrary, after: Contents, privacy: Access) -> dict[str, Access]:
    """The permissions of the files that go and come. A renamed file keeps what it had."""
    gone = {name: Access.of(stored.root / name) for name, data in after.items() if data is None}
    new = next(iter(gone.values())) if stored.former_names and gone else privacy
    return gone | dict.fromkeys(after.keys() - stored.files.keys(), new)


def _require_unchanged(stored: StoredLibrary) -> None:
    """Refuses if any file changed on disk. Even an unedited one may call a changed skill."""
    current = stored.current_files()
    for name in {**stored.files, **current}:
        if stored.files.get(name) != current.get(name):
            raise PsnError(
                f"{stored.root / name} has changed since it was read; run the command again. "
                "Nothing was written"
            )
