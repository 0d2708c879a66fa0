"""Games in progress. Import their names from `polyblok`."""
