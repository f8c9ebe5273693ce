/*
 * What the files of the extension sha3soc._native share. _native.pyi describes its types.
 * They keep to Python's limited API, so that one wheel serves every board's Python.
 */
#ifndef SHA3SOC_NATIVE_H
#define SHA3SOC_NATIVE_H

#define PY_SSIZE_T_CLEAN
#include <Python.h>
#include <stddef.h>
#include <string.h>

#include "sha3soc_function.h"

extern PyType_Spec hash_spec, framer_spec, construction_spec;

PyObject *hash_repeatedly(PyObject *module, PyObject *args);
PyObject *padding_size(PyObject *module, PyObject *args);

/* A Framer for a fast core, also for a sponge that has no id of its own. */
PyObject *new_fast_framer(const struct sha3soc_algorithm *algorithm);

struct parsed_parameters {
    struct sha3soc_parameters parameters;
    Py_buffer key;    /* to be released */
    PyObject *custom; /* borrowed from the tuple */
};

/* Both raise and return false if they fail. The second is for the format "O&" and a uint64_t. */
bool parse_parameters(PyObject *tuple, struct parsed_parameters *parsed);
int parse_bits(PyObject *number, void *bits);

/* Raises ValueError with the status's name and cause, and returns null. */
PyObject *raise_status(enum sha3soc_status status);

/* Zeroes and frees an object of this size, which may hold message bytes. */
void wipe_and_free(PyObject *self, size_t size);

#endif
