"""What `polyblok check` does: it holds the moves of another generator against our own."""
