"""Small libraries for tests."""

import re
from textwrap import dedent

from analyzer.library import HostSettings, Library, Skill
from analyzer.program import Program


def library_of(*snippets, host="voyager", **named):
    """Each snippet is an entry named after its last top-level function; keywords name their own."""
    codes = [dedent(snippet).strip() for snippet in snippets]
    names = [re.findall(r"^(?:async )?function (\w+)", code, re.M)[-1] for code in codes]
    skills = [Skill(name, code) for name, code in zip(names, codes, strict=True)]
    skills += [Skill(name, dedent(code).strip()) for name, code in named.items()]
    return Library.of(skills, HostSettings(host) if isinstance(host, str) else host)


def program_of(*snippets, **options):
    return Program(library_of(*snippets, **options))
