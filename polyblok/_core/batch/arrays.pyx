"""NumPy arrays that C may read or write as one block of a known size."""

cimport cython
from cpython.buffer cimport PyBUF_STRIDES, PyBuffer_IsContiguous, PyBuffer_Release, PyObject_GetBuffer

import numpy

from polyblok._base.errors import ArgumentError, brief

cdef object ndarray = numpy.ndarray
cdef object dtype_of = numpy.ndarray.dtype.__get__  # A subclass cannot override this one.
cdef object empty = numpy.empty


@cython.final
@cython.no_gc
@cython.freelist(8)
cdef class Array:
    def __dealloc__(self):
        PyBuffer_Release(&self.view)


cdef bint has_shape(const Py_buffer *view, tuple shape) except -1:
    cdef int axis
    if view.ndim != len(shape):
        return False
    for axis in range(view.ndim):
        if shape[axis] is not None and view.shape[axis] != <Py_ssize_t>shape[axis]:
            return False
    return True


cdef Array borrow(value, str name, tuple dtypes, tuple shape, bint writable):
    """Check an array and hold its memory. None in `shape` stands for any length."""
    if not issubclass(type(value), ndarray):
        raise ArgumentError(f"{name} must be a NumPy array, not {brief(value)}")
    dtype = dtype_of(value)
    if dtype not in dtypes:
        raise ArgumentError(f"{name} must have dtype {' or '.join(map(str, dtypes))}, not {dtype}")
    cdef Array array = Array.__new__(Array)
    PyObject_GetBuffer(value, &array.view, PyBUF_STRIDES)
    array.owner = value
    if not has_shape(&array.view, shape) or array.view.itemsize != <Py_ssize_t>dtype.itemsize:
        raise ArgumentError(f"{name} must have shape {str(shape).replace('None', 'any')}, not {value.shape}")
    if writable and array.view.readonly:
        raise ArgumentError(f"{name} is read-only")
    if not PyBuffer_IsContiguous(&array.view, b"C"):
        raise ArgumentError(f"{name} must be C-contiguous, but has strides {value.strides}")
    if <size_t>array.view.buf % array.view.itemsize:
        raise ArgumentError(f"{name} is not aligned for its dtype")
    return array


cdef Array output(out, str name, tuple dtypes, tuple shape):
    """The caller's `out`, or without one a new array of the first dtype."""
    return borrow(empty(shape, dtypes[0]) if out is None else out, name, dtypes, shape, True)
