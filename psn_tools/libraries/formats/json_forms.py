"""The forms that keep a library in one JSON file: Voyager's, and PSN's export and checkpoint."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Mapping
from pathlib import Path
from typing import Any, ClassVar

from analyzer.errors import PsnError
from analyzer.library import HostSettings, Library, Skill
from analyzer.program import Program
from psn_tools.libraries.formats.host_note import HOST_KEY, noted_host
from psn_tools.libraries.formats.json_file import JsonFile
from psn_tools.libraries.formats.stored import Contents, Location, StoredLibrary, with_line_feeds

Record = dict[str, Any]


def read_json_library(path: Path, data: bytes | None = None) -> StoredLibrary:
    file = JsonFile(path, data)
    if not isinstance(file.value, dict):
        raise _not_a_library(path)
    nodes = file.value.get("nodes")
    if isinstance(nodes, list):
        return GraphExport(file)
    if isinstance(nodes, dict) and not isinstance(nodes.get("code"), str):
        return GraphCheckpoint(file)
    return VoyagerSkills(file)


class JsonLibrary(StoredLibrary):
    """A record for each skill. Keys that we do not know are kept, in their order."""

    default_host: ClassVar[str] = "psn"
    absent_code: ClassVar[str | None] = ""
    """What a record without code stands for. None if it is an error."""

    def __init__(self, file: JsonFile) -> None:
        self.path, self.file = file.path, file
        self.files = {file.path.name: file.data}
        self.records = self._read_records()
        for name, record in self.records.items():
            if not isinstance(record, dict):
                raise _not_a_library(self.path, f"{name!r} is no object with a 'code'")
        if self.records and not any(_text(r, "code") for r in self.records.values()):
            raise _not_a_library(self.path, "no entry has a 'code'")
        for name, record in self.records.items():
            if not isinstance(record.get("code", self.absent_code), str):
                raise PsnError(f"{self.path}: the 'code' of {name!r} is missing or is no string")
        skills = (self._skill(name, record) for name, record in self.records.items())
        note = next((r[HOST_KEY] for r in self.records.values() if HOST_KEY in r), None)
        host = noted_host(note, self.path) if note else HostSettings(self.default_host)
        self.library = Library.of(skills, host, fixed_keys=self._keys_are_fixed())

    def render(self, library: Library) -> Contents:
        if not self.library.changes_to(library):
            return {}
        records = {skill.name: self._record_for(skill) for skill in library}
        return {self.path.name: self.file.encode(self._document(records, library))}

    def locate(self, skill: str, line: int, column: int) -> Location:
        return self.file.locate(skill, self.library[skill].code, line, column)

    def record(self, skill: str) -> Mapping[str, Any]:
        return self.records[skill]

    def _skill(self, name: str, record: Record) -> Skill:
        code = with_line_feeds(_text(record, "code")).removeprefix("\ufeff")
        return Skill(name, code, _text(record, "description"), *self._statistics(record))

    def _record_for(self, skill: Skill) -> Record:
        old = self.library.skills.get(self.former_names.get(skill.name, skill.name))
        if old is None:
            return self._new_record(skill)
        record = dict(self.records[old.name])
        record |= {key: skill.name for key in ("id", "name") if record.get(key) == old.name}
        if skill.code != old.code:
            crlf = "\r\n" in _text(record, "code")
            record["code"] = skill.code.replace("\n", "\r\n") if crlf else skill.code
        if skill.description != old.description:
            record["description"] = skill.description
        return record

    def _fresh_edges(self, library: Library) -> dict[str, tuple[str, ...]]:
        """The calls of each changed skill. The stored edges of the others stay as they are."""
        program = Program(library)
        return {s.name: program.callees(s.name) for s in self.library.changes_to(library).put}

    def _keys_are_fixed(self) -> bool:
        return False

    def _statistics(self, record: Record) -> tuple[int, int]:
        """A record's counts of successes and of runs."""
        return 0, 0

    @abstractmethod
    def _read_records(self) -> dict[str, Record]: ...

    @abstractmethod
    def _new_record(self, skill: Skill) -> Record: ...

    @abstractmethod
    def _document(self, records: dict[str, Record], library: Library) -> Record: ...


class VoyagerSkills(JsonLibrary):
    default_host = "voyager"
    absent_code = None

    def _keys_are_fixed(self) -> bool:
        return (self.path.parent / "vectordb").is_dir()

    def _read_records(self) -> dict[str, Record]:
        return dict(self.file.value)

    def _new_record(self, skill: Skill) -> Record:
        return {"code": skill.code, "description": skill.description}

    def _document(self, records: dict[str, Record], library: Library) -> Record:
        return records


class GraphExport(JsonLibrary):
    def _read_records(self) -> dict[str, Record]:
        records: dict[str, Record] = {}
        for number, node in enumerate(self.file.value["nodes"], 1):
            name = _text(node, "id") if isinstance(node, dict) else ""
            if not name:
                raise _not_a_library(self.path, f"node {number} has no 'id'")
            if name in records:
                raise PsnError(f"{self.path}: two nodes have the id {name!r}")
            records[name] = node
        return records

    def _statistics(self, record: Record) -> tuple[int, int]:
        successes = _count(record, "n_succ")
        return successes, successes + _count(record, "n_fail")

    def _new_record(self, skill: Skill) -> Record:
        return {
            "id": skill.name,
            "name": skill.name,
            "description": skill.description,
            "code": skill.code,
            "v_s": round(skill.value, 4),
            "n_succ": skill.successes,
            "n_fail": skill.runs - skill.successes,
            "versions": [],
        }

    def _document(self, records: dict[str, Record], library: Library) -> Record:
        fresh, gone = self._fresh_edges(library), self.records.keys() - records.keys()
        stored = _part(self.file.value, "edges", list)
        edges = [edge for edge in stored if not _outdated(edge, fresh, gone)]
        known = {_ends(edge) for edge in edges}
        calls = ((source, target) for source, targets in fresh.items() for target in targets)
        edges += ({"source": s, "target": t} for s, t in calls if (s, t) not in known)
        document: Record = self.file.value | {"nodes": list(records.values()), "edges": edges}
        totals = {"n_nodes": len(records), "n_edges": len(edges)}
        return document | {key: total for key, total in totals.items() if key in document}


class GraphCheckpoint(JsonLibrary):
    def _read_records(self) -> dict[str, Record]:
        return dict(self.file.value["nodes"])

    def _statistics(self, record: Record) -> tuple[int, int]:
        statistics = _part(record, "statistics", dict)
        successes = _count(statistics, "successful_executions")
        return successes, max(successes, _count(statistics, "total_executions"))

    def _new_record(self, skill: Skill) -> Record:
        return {
            "name": skill.name,
            "code": skill.code,
            "description": skill.description,
            "parameters": {},
            "preconditions": [],
            "expected_effects": [],
            "statistics": {
                "total_executions": skill.runs,
                "successful_executions": skill.successes,
            },
            "versions": [],
        }

    def _document(self, records: dict[str, Record], library: Library) -> Record:
        gone = self.records.keys() - records.keys()
        stored = _part(self.file.value, "edges", dict)
        edges = {
            caller: [to for to in _part(stored, caller, list) if str(to) not in gone]
            for caller in stored
            if caller not in gone
        }
        return {**self.file.value, "nodes": records, "edges": edges | self._fresh_edges(library)}


def _ends(edge: Any) -> tuple[str, str]:
    return (_text(edge, "source"), _text(edge, "target")) if isinstance(edge, dict) else ("", "")


def _outdated(edge: Any, fresh: dict[str, tuple[str, ...]], gone: set[str]) -> bool:
    source, target = _ends(edge)
    return source in gone or target in gone or (source in fresh and target not in fresh[source])


def _part(record: Record, key: str, kind: type[Any]) -> Any:
    """The value if it has this type, else the type's empty value."""
    value = record.get(key)
    return value if isinstance(value, kind) else kind()


def _text(record: Record, key: str) -> str:
    return str(_part(record, key, str))


def _count(record: Record, key: str) -> int:
    return max(0, int(_part(record, key, int)))


def _not_a_library(path: Path, cause: str = "it is no JSON object") -> PsnError:
    expected = "expected Voyager's skills.json or a PSN graph"
    return PsnError(f"{path}: not a skill library: {cause} ({expected})")
