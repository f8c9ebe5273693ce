/* sha3soc._native.Construction: the constructions of common/, over sponges that Python drives. */
#include "native.h"

#include "sha3soc_construction.h"

/* What an operation returns once Python has raised. The exception takes its place. */
#define RAISED SHA3SOC_BAD_REPLY

typedef struct {
    PyObject ob_base;
    struct sha3soc_construction construction;
    PyObject *custom;  /* which KT's construction points into */
    PyObject *sponges; /* borrowed, and null between calls */
} Construction;

static PyObject *sponges_of(struct sha3soc_construction *c) {
    return ((Construction *)((char *)c - offsetof(Construction, construction)))->sponges;
}

static enum sha3soc_status outcome(PyObject *result) {
    Py_XDECREF(result);
    return result ? SHA3SOC_OK : RAISED;
}

/* Drops a bytearray that held a secret. */
static void discard(PyObject *bytes) {
    if (PyByteArray_Check(bytes))
        sha3soc_wipe_memory(PyByteArray_AsString(bytes), (size_t)PyByteArray_Size(bytes));
    Py_DECREF(bytes);
}

static enum sha3soc_status begin(struct sha3soc_construction *c, enum sha3soc_node node,
                                 const struct sha3soc_algorithm *sponge) {
    PyObject *framer = new_fast_framer(sponge);

    return outcome(framer ? PyObject_CallMethod(sponges_of(c), "begin", "iN", node, framer) : NULL);
}

static enum sha3soc_status absorb(struct sha3soc_construction *c, enum sha3soc_node node,
                                  const uint8_t *bytes, size_t size) {
    PyObject *copy = PyByteArray_FromStringAndSize((const char *)bytes, (Py_ssize_t)size);
    if (!copy)
        return RAISED;
    PyObject *result = PyObject_CallMethod(sponges_of(c), "absorb", "iO", node, copy);
    discard(copy);
    return outcome(result);
}

static enum sha3soc_status pass_on(struct sha3soc_construction *c, enum sha3soc_node node,
                                   size_t size) {
    return outcome(PyObject_CallMethod(sponges_of(c), "pass_on", "in", node, (Py_ssize_t)size));
}

static enum sha3soc_status finish_leaf(struct sha3soc_construction *c, struct sha3soc_tail tail,
                                       uint8_t *value, size_t size) {
    PyObject *result = PyObject_CallMethod(sponges_of(c), "finish_leaf", "(ii)n", tail.bits,
                                           tail.count, (Py_ssize_t)size);
    if (!result)
        return RAISED;
    const bool fits = PyByteArray_Check(result) && (size_t)PyByteArray_Size(result) == size;
    if (fits)
        memcpy(value, PyByteArray_AsString(result), size);
    else
        PyErr_Format(PyExc_TypeError, "finish_leaf must give a bytearray of %zu bytes", size);
    discard(result);
    return fits ? SHA3SOC_OK : RAISED;
}

static const struct sha3soc_sponge_ops ops = {begin, absorb, pass_on, finish_leaf, NULL};

/* The sponges run Python, so another thread, or they themselves, could call in the meantime. */
static bool enter(Construction *self, PyObject *sponges) {
    if (self->sponges)
        return raise_status(SHA3SOC_BUSY);
    self->sponges = sponges;
    return true;
}

static PyObject *leave(Construction *self, enum sha3soc_status status) {
    self->sponges = NULL;
    if (status == SHA3SOC_OK)
        return Py_NewRef(Py_None);
    return PyErr_Occurred() ? NULL : raise_status(status);
}

static PyObject *construction_new(PyTypeObject *type, PyObject *args,
                                  PyObject *Py_UNUSED(keywords)) {
    struct parsed_parameters parsed;
    PyObject *sponges, *tuple;
    int id;

    if (!PyArg_ParseTuple(args, "OiO!:Construction", &sponges, &id, &PyTuple_Type, &tuple) ||
        !parse_parameters(tuple, &parsed))
        return NULL;
    Construction *self = (Construction *)PyType_GenericAlloc(type, 0);
    if (self) {
        self->custom = Py_NewRef(parsed.custom);
        self->sponges = sponges;
        enum sha3soc_status status = sha3soc_construction_init(
            &self->construction, &ops, sha3soc_function_by_id(id), &parsed.parameters);
        if (outcome(leave(self, status)) != SHA3SOC_OK)
            Py_CLEAR(self);
    }
    PyBuffer_Release(&parsed.key);
    return (PyObject *)self;
}

static void construction_dealloc(Construction *self) {
    Py_XDECREF(self->custom);
    wipe_and_free(&self->ob_base, sizeof *self);
}

static PyObject *construction_copy(Construction *self, PyObject *Py_UNUSED(args)) {
    if (self->sponges)
        return raise_status(SHA3SOC_BUSY);
    Construction *copy = (Construction *)PyType_GenericAlloc(Py_TYPE(&self->ob_base), 0);

    if (copy) {
        copy->construction = self->construction;
        copy->custom = Py_NewRef(self->custom);
    }
    return (PyObject *)copy;
}

static PyObject *construction_element(Construction *self, PyObject *args) {
    PyObject *sponges;
    uint64_t bits;

    if (!PyArg_ParseTuple(args, "OO&:element", &sponges, parse_bits, &bits) ||
        !enter(self, sponges))
        return NULL;
    return leave(self, sha3soc_construction_element(&self->construction, bits));
}

static PyObject *construction_update(Construction *self, PyObject *args) {
    PyObject *sponges;
    Py_ssize_t size;

    if (!PyArg_ParseTuple(args, "On:update", &sponges, &size) || !enter(self, sponges))
        return NULL;
    return leave(self, size < 0 ? SHA3SOC_BAD_LENGTH
                                : sha3soc_construction_update(&self->construction, (size_t)size));
}

static PyObject *construction_end(Construction *self, PyObject *args) {
    struct sha3soc_tail tail;

    if (!PyArg_ParseTuple(args, "bb:end", &tail.bits, &tail.count) || !enter(self, Py_None))
        return NULL;
    return leave(self, sha3soc_construction_end(&self->construction, tail));
}

static PyObject *construction_finish(Construction *self, PyObject *args) {
    struct sha3soc_tail tail = SHA3SOC_NO_TAIL;
    PyObject *sponges;
    Py_ssize_t size;

    if (!PyArg_ParseTuple(args, "On:finish", &sponges, &size) || !enter(self, sponges))
        return NULL;
    enum sha3soc_status status =
        size < 0 ? SHA3SOC_BAD_LENGTH
                 : sha3soc_construction_finish(&self->construction, (size_t)size, &tail);
    if (outcome(leave(self, status)) != SHA3SOC_OK)
        return NULL;
    return Py_BuildValue("ii", tail.bits, tail.count);
}

static PyMethodDef methods[] = {
    {"copy", (PyCFunction)construction_copy, METH_NOARGS, NULL},
    {"element", (PyCFunction)construction_element, METH_VARARGS, NULL},
    {"update", (PyCFunction)construction_update, METH_VARARGS, NULL},
    {"end", (PyCFunction)construction_end, METH_VARARGS, NULL},
    {"finish", (PyCFunction)construction_finish, METH_VARARGS, NULL},
    {0},
};

PyType_Spec construction_spec = {
    .name = "sha3soc._native.Construction",
    .basicsize = sizeof(Construction),
    .flags = Py_TPFLAGS_DEFAULT | Py_TPFLAGS_IMMUTABLETYPE,
    .slots =
        (PyType_Slot[]){
            {Py_tp_new, construction_new},
            {Py_tp_dealloc, construction_dealloc},
            {Py_tp_methods, methods},
            {0},
        },
};
