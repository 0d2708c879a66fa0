# Typed memoryviews would do this too, but they add five seconds to the build of each module that has one.

from cpython.buffer cimport PyBUF_CONTIG, PyBuffer_Release, PyObject_GetBuffer
from libc.stdint cimport int32_t


cdef inline int32_t *int32_data(array) except? NULL:
    """The memory of a new array of int32 that no other code holds. It is valid while the array lives."""
    cdef Py_buffer view
    PyObject_GetBuffer(array, &view, PyBUF_CONTIG)
    cdef int32_t *data = <int32_t *>view.buf
    PyBuffer_Release(&view)
    return data
