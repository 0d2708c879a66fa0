"""The capsule of the C API. Users' compiled modules hold its name, so this module can never be renamed."""

from cpython.object cimport PyObject
from cpython.pycapsule cimport PyCapsule_New
from libc.stdint cimport uint64_t

from polyblok._core.compiled_rules cimport CompiledRules
from polyblok._core.game cimport CoreGame
from polyblok._core.native cimport PbKernel, PbPosition, PbRules
from polyblok._core.position cimport require_ready

from polyblok._base.errors import ArgumentError, brief


cdef extern from "batch/c_api.h":
    const char *POLYBLOK_API_CAPSULE

    ctypedef struct PolyblokPosition:
        PbPosition position
        const PbRules *rules
        const PbKernel *kernel
        uint64_t pieces_key, origin
        int count

    const void *pb_api_table(int (*from_game)(PolyblokPosition *, PyObject *) except -1 nogil)


# A position owns nothing, so what it points to is kept for good: once for all equal rule sets.
cdef dict kept_rules = {}
cdef uint64_t origins = 0


cdef int from_game(PolyblokPosition *position, PyObject *given) except -1 with gil:
    global origins
    if not (given and isinstance(<object>given, CoreGame)):
        raise ArgumentError(f"the C API takes a Game without cards, not {brief(<object>given if given else None)}")
    cdef CoreGame game = <CoreGame>given
    require_ready(game)
    cdef CompiledRules compiled = kept_rules.setdefault(game.rules_value, game.compiled)
    origins += 1
    position.position, position.origin, position.count = game.c, origins, 0
    position.rules, position.kernel, position.pieces_key = &compiled.c, game.kernel, game.pieces_key
    return 0


TABLE = PyCapsule_New(<void *>pb_api_table(from_game), POLYBLOK_API_CAPSULE, NULL)
