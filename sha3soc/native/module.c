/* The extension's entry point, and the helpers that its types share. */
#include "native.h"

#include "sha3soc_types.h"

PyObject *raise_status(enum sha3soc_status status) {
    return PyErr_Format(PyExc_ValueError, "%s (%s)", sha3soc_status_text(status),
                        sha3soc_status_name(status));
}

void wipe_and_free(PyObject *self, size_t size) {
    PyTypeObject *type = Py_TYPE(self);

    sha3soc_wipe_memory(self + 1, size - sizeof *self);
    PyObject_Free(self);
    Py_DECREF(type);
}

static int add_type(PyObject *module, PyType_Spec *spec) {
    PyObject *type = PyType_FromSpec(spec);
    int result = type ? PyModule_AddType(module, (PyTypeObject *)type) : -1;

    Py_XDECREF(type);
    return result;
}

static int add_types(PyObject *module) {
    if (add_type(module, &hash_spec) < 0 || add_type(module, &framer_spec) < 0)
        return -1;
    return add_type(module, &construction_spec);
}

PyMODINIT_FUNC PyInit__native(void) {
    static PyModuleDef_Slot slots[] = {{Py_mod_exec, add_types}, {0}};
    static PyMethodDef functions[] = {{"hash_repeatedly", hash_repeatedly, METH_VARARGS, NULL},
                                      {"padding_size", padding_size, METH_VARARGS, NULL},
                                      {0}};
    static PyModuleDef module = {PyModuleDef_HEAD_INIT, "sha3soc._native", .m_methods = functions,
                                 .m_slots = slots};

    return PyModuleDef_Init(&module);
}
