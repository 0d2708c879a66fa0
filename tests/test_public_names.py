"""A program written against a release keeps working, and the manual knows every name."""

import pkgutil

import polyblok
from tests.support import public_names
from tests.support.playing import ROOT


def test_no_released_name_argument_or_flag_is_gone():
    assert public_names.pinned() - public_names.current() == set()


def test_every_new_name_is_pinned():
    assert public_names.current() - public_names.pinned() == set(), "run: python -m tests.support.public_names"


def test_every_module_with_public_names_is_pinned_and_in_the_reference():
    found = [each.name for each in pkgutil.iter_modules(polyblok.__path__) if not each.name.startswith("_")]
    assert {name for name in found if hasattr(getattr(polyblok, name), "__all__")} == set(public_names.MODULES)
    reference = (ROOT / "docs" / "api.md").read_text("utf-8").splitlines()
    assert {f"## polyblok.{name}" for name in public_names.MODULES} <= set(reference)
