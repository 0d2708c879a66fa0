from cpython.pythread cimport PyThread_type_lock

ctypedef void (*Work)(void *context, int part, int parts) noexcept nogil


cdef struct Task:
    Work work  # NULL tells the workers to exit
    void *context
    int parts


cdef struct Worker:
    PyThread_type_lock go    # released to start it
    PyThread_type_lock done  # released when it has done its part
    const Task *task
    int part


cdef class ThreadPool:
    cdef Task task
    cdef Worker *workers  # owned
    cdef int wanted       # workers: one fewer than the threads
    cdef int running
    cdef long process     # the one that they were started in, or 0

    cdef void start(self) noexcept
    cdef void run(self, Work work, void *context) noexcept
