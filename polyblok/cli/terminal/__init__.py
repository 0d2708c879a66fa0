"""`polyblok play`: a person against bots in the terminal."""
