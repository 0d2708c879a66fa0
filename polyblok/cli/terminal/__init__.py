"""`polyblok play`: a person against bots in the terminal. It knows the game through public names alone."""
