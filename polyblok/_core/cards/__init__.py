"""The course of a turn with cards: position, then turns, then game, each a subclass of the one before."""
