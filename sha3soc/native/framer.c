/* sha3soc._native.Framer: the framer of common/, and the commands that go with a message. */
#include "native.h"

#include "sha3soc_frame.h"

typedef struct {
    PyObject ob_base;
    struct sha3soc_framer framer;
    struct sha3soc_packet packet;
} Framer;

static PyObject *create(PyTypeObject *type, const struct sha3soc_algorithm *algorithm,
                        enum sha3soc_profile profile) {
    Framer *self = (Framer *)PyType_GenericAlloc(type, 0);
    if (!self)
        return NULL;
    enum sha3soc_status status = sha3soc_frame_init(&self->framer, algorithm, profile);
    if (status == SHA3SOC_OK)
        return (PyObject *)self;
    Py_DECREF(&self->ob_base);
    return raise_status(status);
}

static PyObject *framer_new(PyTypeObject *type, PyObject *args, PyObject *Py_UNUSED(keywords)) {
    int id, fast;

    if (!PyArg_ParseTuple(args, "ip:Framer", &id, &fast))
        return NULL;
    return create(type, sha3soc_algorithm_by_id(id), fast ? SHA3SOC_FAST : SHA3SOC_COMPACT);
}

static void framer_dealloc(Framer *self) {
    wipe_and_free(&self->ob_base, sizeof *self);
}

PyObject *new_fast_framer(const struct sha3soc_algorithm *algorithm) {
    PyObject *module = PyImport_ImportModule("sha3soc._native");
    PyObject *type = module ? PyObject_GetAttrString(module, "Framer") : NULL;
    PyObject *framer = type ? create((PyTypeObject *)type, algorithm, SHA3SOC_FAST) : NULL;

    Py_XDECREF(type);
    Py_XDECREF(module);
    return framer;
}

static PyObject *piece_in_place(const struct sha3soc_piece *piece, const uint8_t *data) {
    if (!piece->borrowed) /* mutable, so that the driver can wipe it */
        return PyByteArray_FromStringAndSize((const char *)piece->bytes, (Py_ssize_t)piece->size);
    Py_ssize_t start = piece->bytes - data;
    return PyObject_CallFunction((PyObject *)&PySlice_Type, "nn", start,
                                 start + (Py_ssize_t)piece->size);
}

static PyObject *list_pieces(const struct sha3soc_packet *packet, const uint8_t *data) {
    PyObject *pieces = PyList_New((Py_ssize_t)packet->count);

    for (size_t i = 0; pieces && i < packet->count; i++) {
        PyObject *piece = piece_in_place(&packet->pieces[i], data);

        if (piece)
            PyList_SetItem(pieces, (Py_ssize_t)i, piece);
        else
            Py_CLEAR(pieces);
    }
    return pieces;
}

/* The packets that a call with this status made of `data`, which is then released. */
static PyObject *take_packets(Framer *self, enum sha3soc_status status, Py_buffer *data) {
    PyObject *packets = status == SHA3SOC_OK ? PyList_New(0) : raise_status(status);

    while (packets && sha3soc_frame_next(&self->framer, &self->packet)) {
        PyObject *packet = list_pieces(&self->packet, data->buf);

        if (!packet || PyList_Append(packets, packet) < 0)
            Py_CLEAR(packets);
        Py_XDECREF(packet);
    }
    if (!packets && status == SHA3SOC_OK) /* out of memory: the message is lost */
        sha3soc_wipe_memory(&self->framer, sizeof self->framer);
    PyBuffer_Release(data);
    return packets;
}

static PyObject *framer_update(Framer *self, PyObject *args) {
    Py_buffer data;

    if (!PyArg_ParseTuple(args, "y*:update", &data))
        return NULL;
    return take_packets(self, sha3soc_frame_update(&self->framer, data.buf, (size_t)data.len),
                        &data);
}

static PyObject *framer_finish(Framer *self, PyObject *args) {
    Py_buffer data;
    struct sha3soc_tail tail;
    Py_ssize_t output_bytes;
    int keep;

    if (!PyArg_ParseTuple(args, "y*bbnp:finish", &data, &tail.bits, &tail.count, &output_bytes,
                          &keep))
        return NULL;
    enum sha3soc_status status = sha3soc_frame_finish(&self->framer, data.buf, (size_t)data.len,
                                                      tail, (size_t)output_bytes, keep);
    return take_packets(self, status, &data);
}

static PyObject *framer_copy(Framer *self, PyObject *Py_UNUSED(args)) {
    Framer *copy = (Framer *)PyType_GenericAlloc(Py_TYPE(&self->ob_base), 0);

    if (copy)
        copy->framer = self->framer;
    return (PyObject *)copy;
}

static PyObject *command(Framer *self, enum sha3soc_op op, uint64_t fields) {
    char bytes[SHA3SOC_COMMAND_BYTES];

    if (!self->framer.algorithm) /* wiped when memory ran out */
        return raise_status(SHA3SOC_BAD_ORDER);
    uint64_t word = sha3soc_command(op, self->framer.algorithm) | fields;
    for (size_t i = 0; i < sizeof bytes; i++)
        bytes[i] = (char)(word >> 8 * i);
    return PyBytes_FromStringAndSize(bytes, sizeof bytes);
}

static PyObject *framer_save_command(Framer *self, PyObject *Py_UNUSED(args)) {
    return command(self, SHA3SOC_OP_SAVE, 0);
}

static PyObject *framer_squeeze_command(Framer *self, PyObject *args) {
    Py_ssize_t output_bytes;

    if (!PyArg_ParseTuple(args, "n:squeeze_command", &output_bytes))
        return NULL;
    if (output_bytes < 1 || (size_t)output_bytes > SHA3SOC_COMMAND_MAX_LENGTH)
        return raise_status(SHA3SOC_BAD_LENGTH);
    return command(self, SHA3SOC_OP_SQUEEZE,
                   SHA3SOC_COMMAND_KEEP | sha3soc_command_length((uint32_t)output_bytes));
}

static PyObject *framer_sent_bytes(Framer *self, void *Py_UNUSED(closure)) {
    return PyLong_FromUnsignedLongLong(self->framer.sent_bytes);
}

static PyMethodDef methods[] = {
    {"update_in_place", (PyCFunction)framer_update, METH_VARARGS, NULL},
    {"finish_in_place", (PyCFunction)framer_finish, METH_VARARGS, NULL},
    {"copy", (PyCFunction)framer_copy, METH_NOARGS, NULL},
    {"save_command", (PyCFunction)framer_save_command, METH_NOARGS, NULL},
    {"squeeze_command", (PyCFunction)framer_squeeze_command, METH_VARARGS, NULL},
    {0},
};

static PyGetSetDef properties[] = {{.name = "sent_bytes", .get = (getter)framer_sent_bytes}, {0}};

PyType_Spec framer_spec = {
    .name = "sha3soc._native.Framer",
    .basicsize = sizeof(Framer),
    .flags = Py_TPFLAGS_DEFAULT | Py_TPFLAGS_IMMUTABLETYPE,
    .slots =
        (PyType_Slot[]){
            {Py_tp_new, framer_new},
            {Py_tp_dealloc, framer_dealloc},
            {Py_tp_methods, methods},
            {Py_tp_getset, properties},
            {0},
        },
};

PyObject *padding_size(PyObject *Py_UNUSED(module), PyObject *args) {
    uint8_t padding[SHA3SOC_MAX_PADDING_BYTES];
    unsigned long long bytes;
    int id;

    if (!PyArg_ParseTuple(args, "iK:padding_size", &id, &bytes))
        return NULL;
    const struct sha3soc_algorithm *algorithm = sha3soc_algorithm_by_id(id);
    if (!algorithm)
        return raise_status(SHA3SOC_UNKNOWN_ALGORITHM);
    struct sha3soc_ending ending = {
        .message_bytes = bytes,
        .last_bytes = bytes ? (size_t)((bytes - 1) % algorithm->block_bytes) + 1 : 0,
    };
    return PyLong_FromSize_t(sha3soc_pad(algorithm, &ending, padding));
}
