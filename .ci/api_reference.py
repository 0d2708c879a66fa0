"""Writes docs/api.md from the signatures and docstrings. With --check, fails if that page is stale."""

import argparse
import enum
import importlib
import inspect
import sys
from collections.abc import Iterator, Mapping
from pathlib import Path

import griffe

ROOT = Path(__file__).parent.parent
PAGE = ROOT / "docs" / "api.md"
MODULES = [
    "rules",
    "bots",
    "bulk",
    "arena",
    "ladder",
    "kit",
    "service",
    "svg",
    "text",
    "sgf",
    "contest",
    "gtp",
    "batch",
    "env",
]
WIDTH = 100
INTRODUCTION = """\
# API reference

<!-- Written by .ci/api_reference.py from the docstrings. Change those, and run it again. -->

Everything on this page is public, and [the changelog](changelog.md) lists any change to it. Names that start with an
underscore, and modules that are not listed here, are private. Submodules load at first use, so `import polyblok` is
enough.
"""
# The aliases that signatures use but that no module exports.
ALIASES = {
    "BySeat": "Cards for each seat in order, or a mapping from some seats to their cards",
    "CardName": "The value of a `Card`",
    "Cards": "A tuple of `Card`s",
    "CellLike": "A `Cell`, its name or its `(x, y)`",
    "ColorLike": "A `Color`, its number or its name",
    "ColorName": '`"blue"`, `"yellow"`, `"red"` or `"green"`',
    "EndReasonName": "The value of an `EndReason`",
    "EventKind": "One of [the kinds of event](front-ends.md#events)",
    "KindName": '`"square"`, `"up"` or `"down"`',
    "OwnerName": 'A `ColorName` or `"obstacle"`',
    "Part": "One of [a snapshot's large parts](front-ends.md#a-light-snapshot)",
    "PathLike": "A path, as a string or an `os.PathLike`",
    "PhaseName": "The value of a `Phase`",
    "Placed": "`(color, move)` pairs, or a mapping from colors to lists of moves",
    "Point": "An `(x, y)` pair of whole numbers",
    "Polygon": "A list of `[x, y]` points",
    "ReasonName": "The value of a `Reason`",
}


def signature(name: str, function: griffe.Function) -> str:
    kinds, words = griffe.ParameterKind, []
    parameters = [each for each in function.parameters if each.name not in ("self", "cls")]
    for each, following in zip(parameters, [*parameters[1:], None], strict=False):
        if each.kind is kinds.keyword_only and not any(word.startswith("*") for word in words):
            words.append("*")
        stars = {kinds.var_positional: "*", kinds.var_keyword: "**"}.get(each.kind, "")
        default = "" if stars or each.default is None else f" = {each.default}"
        words.append(f"{stars}{each.name}: {each.annotation}{default}")
        if each.kind is kinds.positional_only and (following is None or following.kind is not each.kind):
            words.append("/")
    returns = "" if function.name in ("__init__", "__new__") else f" -> {function.returns}"
    line = f"{name}({', '.join(words)}){returns}"
    return line if len(line) <= WIDTH else f"{name}(\n" + "".join(f"    {word},\n" for word in words) + f"){returns}"


def signatures(name: str, functions: list[griffe.Function]) -> str:
    return "\n".join(["```py", *(signature(name, each) for each in functions), "```"])


def prose(docstring: str | None, skip: type | tuple[()] = ()) -> Iterator[str]:
    """A docstring's paragraphs and lists as Markdown."""
    for section in griffe.Docstring(docstring or "").parse("google", warnings=False):
        if isinstance(section, skip):
            continue
        if isinstance(section, griffe.DocstringSectionText):
            yield from (
                f"```py\n{part}\n```" if part.startswith(">>>") else part for part in section.value.split("\n\n")
            )
        elif isinstance(section, griffe.DocstringSectionRaises):
            yield "\n".join(item(f"Raises `{each.annotation}`", each.description) for each in section.value)
        else:
            yield "\n".join(item(f"`{each.name}`", each.description) for each in section.value)


def item(head: str, text: str | None) -> str:
    return f"- {head}: {' '.join(text.split())}" if text else f"- {head}"


def doc_of(definition: griffe.Object, value: object) -> str | None:
    """A compiled definition's stub has no docstring, but the object itself does."""
    if definition.filepath.suffix == ".pyi":
        return inspect.getdoc(value)
    return definition.docstring and definition.docstring.value


def members_of(kind: griffe.Class) -> dict[str, list[griffe.Object]]:
    """Each attribute of a class, inherited ones first, and each method as its overloads."""
    members = {}
    for each in reversed([kind, *kind.mro()]):
        members |= {name: getattr(member, "overloads", None) or [member] for name, member in each.members.items()}
        members |= {name: overloads for name, overloads in each.overloads.items() if overloads}
    return members


def class_entry(name: str, kind: griffe.Class, value: type, interface: griffe.Class) -> Iterator[str]:
    """A game's class lists only what it adds to the interface, or types or describes more narrowly."""
    members = members_of(kind)
    is_game = interface in kind.mro()
    constructor = members.get("__init__") or members.get("__new__")
    if constructor and kind is not interface and "Never" not in signature(name, constructor[0]):
        yield signatures(name, constructor)
    bases = [base.__name__ for base in value.__bases__ if base.__name__ in sys.modules["polyblok"].__all__]
    if bases or issubclass(value, BaseException):
        yield "A subclass of " + " and ".join(f"`{base}`" for base in bases or [value.__base__.__name__]) + "."

    sections = griffe.Docstring(doc_of(kind, value) or "").parse("google", warnings=False)
    described = {
        each.name: each.description
        for section in sections
        if isinstance(section, griffe.DocstringSectionAttributes)
        for each in section.value
    }
    yield from prose(doc_of(kind, value), skip=griffe.DocstringSectionAttributes)
    attributes, methods = [], []
    for key, [first, *others] in members.items():
        if key.startswith("_") or (is_game and is_as_in(interface, first)):
            continue
        doc = described.pop(key, None) or doc_of(first.parent.members.get(key, first), getattr(value, key, None))
        if isinstance(first, griffe.Function):
            methods += [signatures(f"{name}.{key}", [first, *others]), *prose(doc)]
        elif issubclass(value, enum.Enum):
            attributes.append(item(f"`{key} = {first.value}`", doc))
        elif first.annotation or doc:
            attributes.append(item(f"`{key}: {first.annotation}`" if first.annotation else f"`{key}`", doc))
    attributes += [item(f"`{key}`", text) for key, text in described.items()]
    if attributes:
        yield from ("Members:" if issubclass(value, enum.Enum) else "Attributes:", "\n".join(attributes))
    yield from methods


def is_as_in(interface: griffe.Class, member: griffe.Object) -> bool:
    def shape(each: griffe.Object) -> str:
        return signature("", each) if isinstance(each, griffe.Function) else str(each.annotation)

    declared = interface.all_members.get(member.name)
    if declared is None or (member.docstring and member.parent is not interface):
        return False
    return shape(member) == shape(declared.final_target if declared.is_alias else declared)


def module_entry(package: griffe.Module, path: str) -> Iterator[str]:
    module, interface = importlib.import_module(path), package["BaseGame"].final_target
    yield f'<a id="module-{path}"></a>'  # The heading's own anchor is the same for polyblok.rules and polyblok.Rules.
    yield f"## {path}"
    yield from prose(module.__doc__)
    for name in module.__all__:
        found, value = package.modules_collection[f"{path}.{name}"], getattr(module, name)
        definition = found.final_target if found.is_alias else found
        if definition.is_module:
            continue
        yield f"### {path.removeprefix('polyblok.')}.{name}"
        if isinstance(definition, griffe.Class):
            yield from class_entry(name, definition, value, interface)
            continue
        if isinstance(definition, griffe.Function):
            yield signatures(name, [definition])
        else:
            annotation = (
                type(value).__name__ if str(definition.annotation) in ("None", "Final") else definition.annotation
            )
            is_alias = str(definition.annotation) == "TypeAlias"
            yield (f"```py\n{name} = {definition.value}\n```" if is_alias else f"```py\n{name}: {annotation}\n```")
        yield from prose(doc_of(definition, value))
        if isinstance(value, Mapping):
            yield "Its keys: " + ", ".join(f"`{key}`" for key in value) + "."


def page() -> str:
    package = griffe.load("polyblok", search_paths=[ROOT], allow_inspection=False, resolve_aliases=True)
    public = {name for name, module in package.modules.items() if not module.is_alias and module.exports}
    if public != set(MODULES):
        sys.exit(f"MODULES must list the modules that have __all__: {', '.join(sorted(public))}")
    paths = ["polyblok", *(f"polyblok.{name}" for name in MODULES)]
    parts = [
        INTRODUCTION.strip(),
        " · ".join(f"[{path.removeprefix('polyblok.')}](#module-{path})" for path in paths),
        "\n".join(["| In a signature | Stands for |", "|---|---|", *(f"| `{a}` | {b} |" for a, b in ALIASES.items())]),
        *(part for path in paths for part in module_entry(package, path)),
    ]
    return "\n\n".join(filter(None, parts)) + "\n"


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true")
    if not parser.parse_args().check:
        PAGE.write_text(page(), "utf-8")
    elif PAGE.read_text("utf-8") != page():
        sys.exit("docs/api.md is stale: run python .ci/api_reference.py")
