"""One module for each subcommand, named for it.

Its docstring is the help, `add_arguments(parser)` declares the flags, and `run(options)` does the work and
may return an exit status. Every module is imported at every start, so each imports what is slow inside `run`.
"""
