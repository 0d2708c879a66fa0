"""Other programs as bots. Import `Engine` from `polyblok.gtp`."""
