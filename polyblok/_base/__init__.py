"""Plain Python that every other layer needs. Private: import from `polyblok`."""
