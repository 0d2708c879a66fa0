"""Many games at once as NumPy arrays, with the tables that a policy and its training data need."""

from polyblok.batch.games import Batch, Step
from polyblok.batch.moves import MoveTable, move_table
from polyblok.batch.planes import observation, plane_names
from polyblok.batch.symmetry import Symmetry, symmetries

__all__ = ["Batch", "MoveTable", "Step", "Symmetry", "move_table", "observation", "plane_names", "symmetries"]
