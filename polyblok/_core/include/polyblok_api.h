/* polyblok's C API: the rules of any game without cards, for a search in C, C++, Cython or Numba.

       const PolyblokApi *api = polyblok_import();          (once, with the GIL)
       PolyblokPosition *position = malloc(api->position_size);
       if (api->from_game(position, game) < 0) ...

   Nothing is linked. No function in the table needs the GIL, and any number of threads may call them, so long as none
   changes a position that another is using. A later polyblok only adds functions at the end, with a higher version,
   so a module that is built once goes on working. */
#ifndef POLYBLOK_API_H
#define POLYBLOK_API_H

#include <Python.h>
#include <stdint.h>

#define POLYBLOK_API_VERSION 1
#define POLYBLOK_API_MODULE "polyblok._core.c_api"
#define POLYBLOK_API_CAPSULE POLYBLOK_API_MODULE ".TABLE"

#define POLYBLOK_MAX_SEATS 4
#define POLYBLOK_PASS INT32_MAX /* an action that is no move's id */

/* Any position_size bytes of the caller's, aligned as malloc's are, that from_game or copy has filled. A position owns
   nothing, so it needs no clean-up, and it is good until the interpreter ends. Its layout and size are private. */
typedef struct PolyblokPosition PolyblokPosition;

typedef struct {
    size_t version;
    size_t position_size; /* a multiple of 64 */

    /* Takes the position of a polyblok.Game, and the GIL while it does. Returns 0, or -1 with an exception set. */
    int (*from_game)(PolyblokPosition *position, PyObject *game);
    void (*copy)(PolyblokPosition *to, const PolyblokPosition *from);

    /* The number of legal moves, which is 0 only when the game is over. A pass is not among them. */
    int (*count)(const PolyblokPosition *position);
    /* Returns that number too, and if it is at most `room` writes the ids, in the order of legal_moves(). */
    int (*list_ids)(const PolyblokPosition *position, int32_t *ids, int room);
    /* Plays a move's id or POLYBLOK_PASS, and skips stuck colors. Returns 0, or -1 and changes nothing if it is illegal. */
    int (*play)(PolyblokPosition *position, int32_t action);

    /* The color to move and the seat that decides, or -1 when the game is over. */
    int (*turn)(const PolyblokPosition *position);
    int (*player)(const PolyblokPosition *position);
    /* Writes each seat's score, and returns the number of seats. */
    int (*scores)(const PolyblokPosition *position, int32_t *scores);
    /* Game.key */
    uint64_t (*key)(const PolyblokPosition *position);

    /* Plays the random games of Game.playouts(games, seed), and writes each seat's final score in the first, then in
       the second, and so on. The position does not change. Returns 0, or -1 if memory ran out. */
    int (*playouts)(const PolyblokPosition *position, int games, uint64_t seed, int32_t *scores);
} PolyblokApi;

/* Returns the table, or NULL with an exception set. It needs the GIL. */
static inline const PolyblokApi *polyblok_import(void) {
    PyObject *module = PyImport_ImportModule(POLYBLOK_API_MODULE);
    const PolyblokApi *api = module ? (const PolyblokApi *)PyCapsule_Import(POLYBLOK_API_CAPSULE, 0) : NULL;
    Py_XDECREF(module);
    if (!api || api->version >= POLYBLOK_API_VERSION) return api;
    PyErr_Format(PyExc_ImportError, "this module needs version %d of polyblok's C API, but the installed polyblok has %zu: upgrade it",
                 POLYBLOK_API_VERSION, api->version);
    return NULL;
}

#endif
