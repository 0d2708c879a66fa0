# polyblok's C API for Cython. polyblok_api.h, beside this file, describes it.

from cpython.object cimport PyObject
from libc.stdint cimport int32_t, uint64_t


cdef extern from "polyblok_api.h":
    enum:
        POLYBLOK_API_VERSION, POLYBLOK_MAX_SEATS, POLYBLOK_PASS

    ctypedef struct PolyblokPosition

    ctypedef struct PolyblokApi:
        size_t version
        size_t position_size
        int (*from_game)(PolyblokPosition *position, PyObject *game) except -1 nogil
        void (*copy)(PolyblokPosition *to, const PolyblokPosition *source) noexcept nogil
        int (*count)(const PolyblokPosition *position) noexcept nogil
        int (*list_ids)(const PolyblokPosition *position, int32_t *ids, int room) noexcept nogil
        int (*play)(PolyblokPosition *position, int32_t action) noexcept nogil
        int (*turn)(const PolyblokPosition *position) noexcept nogil
        int (*player)(const PolyblokPosition *position) noexcept nogil
        int (*scores)(const PolyblokPosition *position, int32_t *scores) noexcept nogil
        uint64_t (*key)(const PolyblokPosition *position) noexcept nogil
        int (*playouts)(const PolyblokPosition *position, int games, uint64_t seed, int32_t *scores) noexcept nogil

    const PolyblokApi *polyblok_import() except NULL
