"""Threads that wait between calls and never take the GIL.

A step of a batch is over in about the time that it takes to start a thread, so `threads.run_parts` will not do.
"""

cimport cython
from cpython.mem cimport PyMem_Calloc, PyMem_Free
from cpython.pythread cimport (
    WAIT_LOCK, PyThread_acquire_lock, PyThread_allocate_lock, PyThread_free_lock, PyThread_release_lock,
)


cdef extern from "pythread.h":
    unsigned long PyThread_start_new_thread(void (*)(void *) noexcept nogil, void *)
    unsigned long PYTHREAD_INVALID_THREAD_ID


cdef extern from *:
    """
    #ifdef _WIN32
    #define pb_process() 1L /* it has no fork */
    #else
    #include <unistd.h>
    #define pb_process() (long)getpid()
    #endif
    """
    long pb_process()


cdef void serve(void *argument) noexcept nogil:
    cdef Helper *helper = <Helper *>argument
    cdef bint staying = True
    while staying:
        PyThread_acquire_lock(helper.go, WAIT_LOCK)
        staying = helper.task.work != NULL
        if staying:
            helper.task.work(helper.task.context, helper.part, helper.task.parts)
        PyThread_release_lock(helper.done)


cdef bint hire(Helper *helper) noexcept:
    helper.go, helper.done = PyThread_allocate_lock(), PyThread_allocate_lock()
    if helper.go and helper.done:
        PyThread_acquire_lock(helper.go, WAIT_LOCK)
        PyThread_acquire_lock(helper.done, WAIT_LOCK)
        if PyThread_start_new_thread(serve, helper) != PYTHREAD_INVALID_THREAD_ID:
            return True
    free_locks(helper)
    return False


cdef void free_locks(Helper *helper) noexcept:
    if helper.go:
        PyThread_free_lock(helper.go)
    if helper.done:
        PyThread_free_lock(helper.done)


@cython.final
cdef class Crew:
    """Its owner must not call `run` from two threads at once."""

    def __cinit__(self, int threads):
        self.wanted = max(threads - 1, 0)
        self.helpers = <Helper *>PyMem_Calloc(self.wanted + 1, sizeof(Helper))
        if not self.helpers:
            raise MemoryError

    def __dealloc__(self):
        cdef int i
        if self.process == pb_process():
            self.task.work = NULL
            for i in range(self.running):
                PyThread_release_lock(self.helpers[i].go)
                PyThread_acquire_lock(self.helpers[i].done, WAIT_LOCK)
                free_locks(&self.helpers[i])
        PyMem_Free(self.helpers)

    cdef void start(self) noexcept:
        """If the system has too few threads to give, those that run do all the work."""
        self.process, self.running = pb_process(), 0
        while self.running < self.wanted:
            self.helpers[self.running].task = &self.task
            self.helpers[self.running].part = self.running + 1
            if not hire(&self.helpers[self.running]):
                break
            self.running += 1

    cdef void run(self, Work work, void *context) noexcept:
        """Call `work` once on each thread, this one included, without the GIL."""
        cdef int i
        if self.wanted and self.process != pb_process():  # A fork leaves the helpers behind.
            self.start()
        self.task = Task(work, context, self.running + 1)
        with nogil:
            for i in range(self.running):
                PyThread_release_lock(self.helpers[i].go)
            work(context, 0, self.task.parts)
            for i in range(self.running):
                PyThread_acquire_lock(self.helpers[i].done, WAIT_LOCK)
