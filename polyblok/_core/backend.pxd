from polyblok._core.native cimport PbKernel


cdef const PbKernel *chosen_kernel() except NULL
