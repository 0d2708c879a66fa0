"""What `polyblok show` does with a saved game."""
