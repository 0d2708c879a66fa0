"""Bots that users wrote: what their code is, and how it is imported."""
