"""Read the data files in rules/: cues, section headings and word lists."""

import hashlib
import re
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from importlib.resources import files
from typing import Any

# When several statuses reach a mention, the first wins. `ignored` mentions are not reported.
PRECEDENCE = ("ignored", "family", "absent", "conditional", "possible", "historical", "present")

SYMPTOMS, DISEASES, DRUGS, HABITS, REACTIONS, PREVENTABLE, CHRONIC = (1 << bit for bit in range(7))
FINDINGS = SYMPTOMS | DISEASES
# Findings that words.toml lists.
NARROW_KINDS = {"habits": HABITS, "reactions": REACTIONS, "preventable": PREVENTABLE}
KIND_OF_TYPE = {"symptom": SYMPTOMS, "disease": DISEASES, "medication": DRUGS}
_KINDS = {"findings": FINDINGS, "symptoms": SYMPTOMS, "diseases": DISEASES, "drugs": DRUGS}
_KINDS |= {"chronic": CHRONIC, **NARROW_KINDS}

_BRACKETS = re.compile(r"([(|)])")
_NAME = re.compile(r"<(\w+)>")

Phrase = tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Rule:
    """What a group of cues or headings does. The head of cues.toml explains each field."""

    name: str
    status: str = ""
    reach: str = ""
    gap: int = 3
    kinds: int = SYMPTOMS | DISEASES | DRUGS
    ends: frozenset[str] = frozenset()
    ends_after_comma: frozenset[str] = frozenset()
    hides: frozenset[str] = frozenset()
    ends_section: bool = False
    spares: int = 0
    gives_examples: bool = False
    when: str = ""
    also: "Rule | None" = None


@dataclass(frozen=True)
class Rulebook:
    cues: Mapping[Phrase, Rule]
    headings: Mapping[Phrase, Rule]
    patterns: Mapping[Phrase, str]  # to a wording of the concept
    class_of: Mapping[str, str]  # "aunt" to "<relative>"
    words: Mapping[str, list[str]]
    tables: Mapping[str, Mapping[str, list[str]]]
    version: str


def load_rulebook() -> Rulebook:
    folder = files(__package__) / "rules"
    sources = [
        (folder / f"{name}.toml").read_text(encoding="utf-8")
        for name in ("cues", "sections", "words")
    ]
    cues, sections, words = map(tomllib.loads, sources)
    lists = cues.pop("lists") | {"negatives": ", ".join(words["negatives"])}
    classes = cues.pop("classes")
    return Rulebook(
        cues=_phrases(cues, lists),
        headings=_phrases(sections, lists),
        patterns={
            phrase: name
            for name, patterns in words.pop("patterns").items()
            for phrase in _spell_out(patterns, lists)
        },
        class_of={word: f"<{name}>" for name, group in classes.items() for word in group.split()},
        words={name: group.split() for name, group in words.pop("lists").items()},
        tables={
            name: {key: _split(value) for key, value in table.items()}
            for name, table in words.items()
        },
        version=hashlib.sha256("".join(sources).encode()).hexdigest(),
    )


def _phrases(groups: Mapping[str, dict[str, Any]], lists: Mapping[str, str]) -> dict[Phrase, Rule]:
    """Every phrase of every group. One that stands in two groups belongs to the later."""
    rules: dict[Phrase, Rule] = {}
    named: dict[str, Rule] = {}
    for name, fields in groups.items():
        phrases = _spell_out(fields.pop("phrases", ""), lists)
        for key in ("ends", "ends_after_comma", "hides"):
            fields[key] = frozenset(fields.get(key, "").split())
        if "only" in fields:
            fields["kinds"] = _KINDS[fields.pop("only")]
        if "spares" in fields:
            fields["spares"] = _KINDS[fields["spares"]]
        if "also" in fields:
            fields["also"] = named[fields["also"]]
        named[name] = Rule(name, **fields)
        rules |= dict.fromkeys(phrases, named[name])
    return rules


def _spell_out(patterns: str, lists: Mapping[str, str]) -> list[Phrase]:
    return [
        tuple(phrase.split())
        for pattern in _split(patterns)
        for phrase in _expand(_insert_lists(pattern, lists))
    ]


def _split(text: str) -> list[str]:
    return [part.strip() for part in re.split(r"[,\n]", text) if part.strip()]


def _insert_lists(pattern: str, lists: Mapping[str, str]) -> str:
    def choices(name: re.Match[str]) -> str:
        return f"({'|'.join(_split(lists[name[1]]))})" if name[1] in lists else name[0]

    return _NAME.sub(choices, pattern)


def _expand(pattern: str) -> list[str]:
    """Spell out the choices, so that "no (sign|signs) of" gives two phrases. They may nest."""
    phrases = [""]
    choices: list[str] = []
    outer: list[tuple[list[str], list[str]]] = []
    for part in _BRACKETS.split(pattern):
        if part == "(":
            outer.append((phrases, choices))
            phrases, choices = [""], []
        elif part == "|":
            phrases, choices = [""], choices + phrases
        elif part == ")":
            endings = choices + phrases
            starts, choices = outer.pop()
            phrases = [start + ending for start in starts for ending in endings]
        else:
            phrases = [phrase + part for phrase in phrases]
    return phrases
