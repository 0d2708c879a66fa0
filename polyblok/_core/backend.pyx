"""Chooses the kernel at import. This is the one extension that links c/kernel in."""

import os

from polyblok._core.native cimport pb_kernels

from polyblok._base.errors import PolyblokError, brief

cdef const PbKernel *kernels[3]
cdef int kernel_count = pb_kernels(kernels)
cdef tuple names = tuple([kernels[i].name.decode() for i in range(kernel_count)])
cdef str wanted = os.environ.get("POLYBLOK_BACKEND", "").strip().lower() or names[0]


cdef const PbKernel *chosen_kernel() except NULL:
    # A bad setting is reported at first use, not by the import, so that a program can catch it.
    if wanted not in names:
        raise PolyblokError(f"POLYBLOK_BACKEND is {brief(wanted)}, but this machine runs only {', '.join(names)}")
    return kernels[<int>names.index(wanted)]


def backend():
    """Return the name of the backend in use: "avx512", "avx2" or "portable"."""
    return chosen_kernel().name.decode()


def backends():
    """Return the backends that this machine can run, fastest first. `POLYBLOK_BACKEND` takes any of them."""
    return names
