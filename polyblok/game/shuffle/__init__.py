"""Games with cards. Import their names from `polyblok`."""
