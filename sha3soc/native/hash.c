/* sha3soc._native.Hash: a context of sw-ref/c, for an algorithm or for a derived function. */
#include "native.h"

#include "sha3soc_sw_derived.h"

/* Below this, handing the GIL over costs more than the hashing. */
#define LONG_BYTES 2048

typedef struct {
    PyObject ob_base;
    PyThread_type_lock lock; /* guards the context, which is used without the GIL */
    PyObject *custom;        /* which KT's context points into; null unless it is a function's */
    union {
        struct sha3soc_sw plain;
        struct sha3soc_sw_derived derived;
    } context;
} Hash;

#define CALL(self, name, ...)                                                                      \
    ((self)->custom ? sha3soc_sw_derived_##name(&(self)->context.derived, __VA_ARGS__)             \
                    : sha3soc_sw_##name(&(self)->context.plain, __VA_ARGS__))

/* Locks the context for work on `size` bytes. Gives up the GIL if that, or the wait, is long. */
static PyThreadState *lock(Hash *self, Py_ssize_t size) {
    if (size < LONG_BYTES && PyThread_acquire_lock(self->lock, NOWAIT_LOCK))
        return NULL;
    PyThreadState *thread = PyEval_SaveThread();

    PyThread_acquire_lock(self->lock, WAIT_LOCK);
    return thread;
}

static void unlock(Hash *self, PyThreadState *thread) {
    PyThread_release_lock(self->lock);
    if (thread)
        PyEval_RestoreThread(thread);
}

static Hash *allocate(PyTypeObject *type) {
    Hash *self = (Hash *)PyType_GenericAlloc(type, 0);

    if (self && !(self->lock = PyThread_allocate_lock())) {
        Py_CLEAR(self);
        PyErr_NoMemory();
    }
    return self;
}

static void hash_dealloc(Hash *self) {
    if (self->lock)
        PyThread_free_lock(self->lock);
    Py_XDECREF(self->custom);
    wipe_and_free(&self->ob_base, sizeof *self);
}

static PyObject *hash_new(PyTypeObject *type, PyObject *args, PyObject *Py_UNUSED(keywords)) {
    struct parsed_parameters parsed = {0};
    enum sha3soc_status status = SHA3SOC_OK;
    PyObject *tuple = NULL;
    int id;

    if (!PyArg_ParseTuple(args, "i|O!:Hash", &id, &PyTuple_Type, &tuple) ||
        (tuple && !parse_parameters(tuple, &parsed)))
        return NULL;
    Hash *self = allocate(type);
    if (self && tuple) {
        self->custom = Py_NewRef(parsed.custom);
        status = sha3soc_sw_derived_init(&self->context.derived, sha3soc_function_by_id(id),
                                         &parsed.parameters);
    } else if (self) {
        status = sha3soc_sw_init(&self->context.plain, sha3soc_algorithm_by_id(id));
    }
    PyBuffer_Release(&parsed.key);
    if (status == SHA3SOC_OK)
        return (PyObject *)self;
    Py_DECREF(&self->ob_base);
    return raise_status(status);
}

static PyObject *hash_copy(Hash *self, PyObject *Py_UNUSED(args)) {
    Hash *copy = allocate(Py_TYPE(&self->ob_base));

    if (copy) {
        PyThreadState *thread = lock(self, 0);
        copy->context = self->context;
        copy->custom = Py_XNewRef(self->custom);
        unlock(self, thread);
    }
    return (PyObject *)copy;
}

static PyObject *hash_update(Hash *self, PyObject *args) {
    Py_buffer data;

    if (!PyArg_ParseTuple(args, "y*:update", &data))
        return NULL;
    PyThreadState *thread = lock(self, data.len);
    enum sha3soc_status status = CALL(self, update, data.buf, (size_t)data.len);
    unlock(self, thread);
    PyBuffer_Release(&data);
    return status == SHA3SOC_OK ? Py_NewRef(Py_None) : raise_status(status);
}

static PyObject *hash_element(Hash *self, PyObject *args) {
    uint64_t bits;

    if (!PyArg_ParseTuple(args, "O&:element", parse_bits, &bits))
        return NULL;
    if (!self->custom)
        return raise_status(SHA3SOC_BAD_PARAMETER);
    PyThreadState *thread = lock(self, 0);
    enum sha3soc_status status = sha3soc_sw_derived_element(&self->context.derived, bits);
    unlock(self, thread);
    return status == SHA3SOC_OK ? Py_NewRef(Py_None) : raise_status(status);
}

static PyObject *hash_end(Hash *self, PyObject *args) {
    struct sha3soc_tail tail;

    if (!PyArg_ParseTuple(args, "bb:end", &tail.bits, &tail.count))
        return NULL;
    PyThreadState *thread = lock(self, 0);
    enum sha3soc_status status = CALL(self, end, tail);
    unlock(self, thread);
    return status == SHA3SOC_OK ? Py_NewRef(Py_None) : raise_status(status);
}

static PyObject *take_output(Hash *self, PyObject *args, bool is_last) {
    Py_ssize_t size;

    if (!PyArg_ParseTuple(args, "n", &size))
        return NULL;
    if (size < 0)
        return raise_status(SHA3SOC_BAD_LENGTH);
    PyObject *output = PyBytes_FromStringAndSize(NULL, size);
    if (!output)
        return NULL;
    PyThreadState *thread = lock(self, size);
    char *bytes = PyBytes_AsString(output);
    enum sha3soc_status status =
        is_last ? CALL(self, final, bytes, (size_t)size) : CALL(self, squeeze, bytes, (size_t)size);
    unlock(self, thread);
    if (status == SHA3SOC_OK)
        return output;
    Py_DECREF(output);
    return raise_status(status);
}

static PyObject *hash_squeeze(Hash *self, PyObject *args) {
    return take_output(self, args, false);
}

static PyObject *hash_final(Hash *self, PyObject *args) {
    return take_output(self, args, true);
}

static PyMethodDef methods[] = {
    {"copy", (PyCFunction)hash_copy, METH_NOARGS, NULL},
    {"update", (PyCFunction)hash_update, METH_VARARGS, NULL},
    {"element", (PyCFunction)hash_element, METH_VARARGS, NULL},
    {"end", (PyCFunction)hash_end, METH_VARARGS, NULL},
    {"squeeze", (PyCFunction)hash_squeeze, METH_VARARGS, NULL},
    {"final", (PyCFunction)hash_final, METH_VARARGS, NULL},
    {0},
};

PyType_Spec hash_spec = {
    .name = "sha3soc._native.Hash",
    .basicsize = sizeof(Hash),
    .flags = Py_TPFLAGS_DEFAULT | Py_TPFLAGS_IMMUTABLETYPE,
    .slots =
        (PyType_Slot[]){
            {Py_tp_new, hash_new},
            {Py_tp_dealloc, hash_dealloc},
            {Py_tp_methods, methods},
            {0},
        },
};

PyObject *hash_repeatedly(PyObject *Py_UNUSED(module), PyObject *args) {
    const char *data;
    Py_ssize_t size, digest_size, calls;
    int id;

    if (!PyArg_ParseTuple(args, "iy#nn:hash_repeatedly", &id, &data, &size, &digest_size, &calls))
        return NULL;
    const struct sha3soc_algorithm *algorithm = sha3soc_algorithm_by_id(id);
    PyObject *digest = PyBytes_FromStringAndSize(NULL, digest_size);
    if (!digest)
        return NULL;
    enum sha3soc_status status;
    do
        status = sha3soc_sw_hash(algorithm, data, (size_t)size, PyBytes_AsString(digest),
                                 (size_t)digest_size);
    while (--calls > 0);
    if (status == SHA3SOC_OK)
        return digest;
    Py_DECREF(digest);
    return raise_status(status);
}
