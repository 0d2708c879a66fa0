cdef class Array:
    cdef Py_buffer view  # held, so that the memory stays while the GIL is released
    cdef object owner    # None until the view is held


cdef Array borrow(value, str name, tuple dtypes, tuple shape, bint writable)
cdef Array output(out, str name, tuple dtypes, tuple shape)
