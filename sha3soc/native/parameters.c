/* Turns what `Parameters.for_c` gives into a struct sha3soc_parameters. */
#include "native.h"

bool parse_parameters(PyObject *tuple, struct parsed_parameters *parsed) {
    struct sha3soc_parameters *p = &parsed->parameters;
    PyObject *name;
    Py_ssize_t block_size;

    if (!PyArg_ParseTuple(tuple, "z*SSbnbbb:parameters", &parsed->key, &parsed->custom, &name,
                          &p->domain, &block_size, &p->key_tail.bits, &p->key_tail.count,
                          &p->spare_bits))
        return false;
    /* An empty buffer need not have an address, and a null key is a missing one. */
    p->key = parsed->key.obj && !parsed->key.len ? "" : parsed->key.buf;
    p->key_size = (size_t)parsed->key.len;
    p->custom = PyBytes_AsString(parsed->custom);
    p->custom_size = (size_t)PyBytes_Size(parsed->custom);
    p->function_name = PyBytes_AsString(name);
    p->function_name_size = (size_t)PyBytes_Size(name);
    p->block_size = (size_t)block_size;
    return true;
}

int parse_bits(PyObject *number, void *bits) {
    *(uint64_t *)bits = PyLong_AsUnsignedLongLong(number);
    return !PyErr_Occurred();
}
