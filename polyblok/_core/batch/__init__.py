"""The Cython classes over c/batch."""
