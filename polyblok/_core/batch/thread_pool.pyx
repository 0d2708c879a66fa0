"""Threads that wait between calls and never take the GIL.

A step of a batch is over in about the time that it takes to start a thread, so `threads.run_parts` is too slow.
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
    cdef Worker *worker = <Worker *>argument
    cdef bint has_work = True
    while has_work:
        PyThread_acquire_lock(worker.go, WAIT_LOCK)
        has_work = worker.task.work != NULL
        if has_work:
            worker.task.work(worker.task.context, worker.part, worker.task.parts)
        PyThread_release_lock(worker.done)


cdef bint spawn(Worker *worker) noexcept:
    worker.go, worker.done = PyThread_allocate_lock(), PyThread_allocate_lock()
    if worker.go and worker.done:
        PyThread_acquire_lock(worker.go, WAIT_LOCK)
        PyThread_acquire_lock(worker.done, WAIT_LOCK)
        if PyThread_start_new_thread(serve, worker) != PYTHREAD_INVALID_THREAD_ID:
            return True
    free_locks(worker)
    return False


cdef void free_locks(Worker *worker) noexcept:
    if worker.go:
        PyThread_free_lock(worker.go)
    if worker.done:
        PyThread_free_lock(worker.done)


@cython.final
cdef class ThreadPool:
    """Its owner must not call `run` from two threads at once."""

    def __cinit__(self, int threads):
        self.wanted = max(threads - 1, 0)
        self.workers = <Worker *>PyMem_Calloc(self.wanted + 1, sizeof(Worker))
        if not self.workers:
            raise MemoryError

    def __dealloc__(self):
        cdef int i
        if self.process == pb_process():
            self.task.work = NULL
            for i in range(self.running):
                PyThread_release_lock(self.workers[i].go)
                PyThread_acquire_lock(self.workers[i].done, WAIT_LOCK)
                free_locks(&self.workers[i])
        PyMem_Free(self.workers)

    cdef void start(self) noexcept:
        """If the system has too few threads to give, those that run do all the work."""
        self.process, self.running = pb_process(), 0
        while self.running < self.wanted:
            self.workers[self.running].task = &self.task
            self.workers[self.running].part = self.running + 1
            if not spawn(&self.workers[self.running]):
                break
            self.running += 1

    cdef void run(self, Work work, void *context) noexcept:
        """Call `work` once on each thread, this one included, without the GIL."""
        cdef int i
        if self.wanted and self.process != pb_process():  # A forked process has none of the workers.
            self.start()
        self.task = Task(work, context, self.running + 1)
        with nogil:
            for i in range(self.running):
                PyThread_release_lock(self.workers[i].go)
            work(context, 0, self.task.parts)
            for i in range(self.running):
                PyThread_acquire_lock(self.workers[i].done, WAIT_LOCK)
