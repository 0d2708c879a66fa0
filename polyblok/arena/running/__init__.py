"""Where games are played, and the files that keep them."""
