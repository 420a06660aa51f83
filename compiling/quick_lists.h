/* The usual cases of the list operations that mypyc calls, written so that they can be inlined.
 *
 * Rules do little but move cards between short lists. Each function here does just what the one
 * that it replaces does, and calls that one for every error and unusual case. with_mypyc.py puts
 * this file after mypyc's runtime, so the names at the end change only the compiled Python.
 */
#ifndef Py_GIL_DISABLED

#define ITEMS(list) (((PyListObject *)(list))->ob_item)
#define ROOM(list) (((PyListObject *)(list))->allocated)
#define HANDFUL 16 /* slots that a list gets at once, where Python would give 4, 8 and 16 */

/* The place that an index means, or -1. */
static inline Py_ssize_t place(PyObject *list, CPyTagged index) {
    if (unlikely(!CPyTagged_CheckShort(index))) return -1;
    Py_ssize_t at = CPyTagged_ShortAsSsize_t(index);
    if (at < 0) at += Py_SIZE(list);
    return likely((size_t)at < (size_t)Py_SIZE(list)) ? at : -1;
}

static inline PyObject *quick_borrow(PyObject *list, CPyTagged index) {
    Py_ssize_t at = place(list, index);
    return likely(at >= 0) ? ITEMS(list)[at] : CPyList_GetItemBorrow(list, index);
}

static inline PyObject *quick_get(PyObject *list, CPyTagged index) {
    Py_ssize_t at = place(list, index);
    return likely(at >= 0) ? Py_NewRef(ITEMS(list)[at]) : CPyList_GetItem(list, index);
}

/* Whether `size` items now fit. A list that is being sorted has a room of -1. */
static inline int fits(PyObject *list, Py_ssize_t size) {
    if (likely(size <= ROOM(list))) return 1;
    if (size > HANDFUL || ROOM(list) < 0) return 0;
    PyObject **items = PyMem_Realloc(ITEMS(list), HANDFUL * sizeof(PyObject *));
    if (items == NULL) return 0;
    ITEMS(list) = items;
    ROOM(list) = HANDFUL;
    return 1;
}

static inline int quick_append(PyObject *list, PyObject *item) {
    Py_ssize_t size = Py_SIZE(list);
    if (unlikely(!fits(list, size + 1))) return PyList_Append(list, item);
    ITEMS(list)[size] = Py_NewRef(item);
    Py_SET_SIZE(list, size + 1);
    return 0;
}

static PyObject *quick_add(PyObject *list, PyObject *more) {
    if (!PyList_CheckExact(list) || !PyList_CheckExact(more) ||
        !fits(list, Py_SIZE(list) + Py_SIZE(more))) {
        return CPySequence_InPlaceConcat(list, more);
    }
    Py_ssize_t size = Py_SIZE(list), added = Py_SIZE(more);
    for (Py_ssize_t at = 0; at < added; at++) ITEMS(list)[size + at] = Py_NewRef(ITEMS(more)[at]);
    Py_SET_SIZE(list, size + added);
    return Py_NewRef(list);
}

static inline PyObject *take_out(PyObject *list, Py_ssize_t at) {
    PyObject **items = ITEMS(list), *item = items[at];
    Py_ssize_t size = Py_SIZE(list) - 1;
    memmove(items + at, items + at + 1, (size - at) * sizeof(PyObject *));
    Py_SET_SIZE(list, size);
    return item;
}

static inline PyObject *quick_pop(PyObject *list, CPyTagged index) {
    Py_ssize_t at = place(list, index);
    return likely(at >= 0) ? take_out(list, at) : CPyList_Pop(list, index);
}

#define ABSENT -1
#define UNKNOWN -2
#define HAS_NO_EQ(item) (Py_TYPE(item)->tp_richcompare == PyBaseObject_Type.tp_richcompare)

/* The first place of `wanted`, as long as nothing met has an `==` of its own. Cards have none. */
static inline Py_ssize_t find(PyObject *list, PyObject *wanted) {
    if (!PyList_CheckExact(list) || !HAS_NO_EQ(wanted)) return UNKNOWN;
    for (Py_ssize_t at = 0; at < Py_SIZE(list); at++) {
        if (ITEMS(list)[at] == wanted) return at;
        if (!HAS_NO_EQ(ITEMS(list)[at])) return UNKNOWN;
    }
    return ABSENT;
}

static int quick_contains(PyObject *list, PyObject *wanted) {
    Py_ssize_t at = find(list, wanted);
    return at == UNKNOWN ? PySequence_Contains(list, wanted) : at >= 0;
}

static CPyTagged quick_index(PyObject *list, PyObject *wanted) {
    Py_ssize_t at = find(list, wanted);
    return at >= 0 ? CPyTagged_ShortFromSsize_t(at) : CPyList_Index(list, wanted);
}

static int quick_remove(PyObject *list, PyObject *wanted) {
    Py_ssize_t at = find(list, wanted);
    if (at < 0) return CPyList_Remove(list, wanted);
    Py_DECREF(take_out(list, at));
    return 0;
}

/* Lists that are done with wait here, empty but with their slots, to be handed out again. */
#define MOST_SPARES 64
static PyObject *spares[MOST_SPARES];
static int spare_count;

static PyObject *quick_new(Py_ssize_t size) {
    if (!spare_count || (size_t)size > HANDFUL) return PyList_New(size);
    PyObject *list = spares[--spare_count];
    for (Py_ssize_t at = 0; at < size; at++) ITEMS(list)[at] = NULL;
    Py_SET_SIZE(list, size);
    return list;
}

static PyObject *quick_copy(PyObject *list) {
    if (!spare_count || !PyList_CheckExact(list) || Py_SIZE(list) > HANDFUL) {
        return CPyList_Copy(list);
    }
    PyObject *copy = spares[--spare_count];
    for (Py_ssize_t at = 0; at < Py_SIZE(list); at++) ITEMS(copy)[at] = Py_NewRef(ITEMS(list)[at]);
    Py_SET_SIZE(copy, Py_SIZE(list));
    return copy;
}

static CPy_NOINLINE void release_last(PyObject *object) {
    if (PyList_CheckExact(object) && ROOM(object) == HANDFUL) {
        Py_ssize_t size = Py_SIZE(object);
        Py_SET_SIZE(object, 0);
        while (size--) Py_XDECREF(ITEMS(object)[size]);
        if (spare_count < MOST_SPARES) {
            spares[spare_count++] = object;
            return;
        }
    }
    Py_DECREF(object);
}

#define RELEASE(object) \
    do { \
        PyObject *released = (PyObject *)(object); \
        if (Py_REFCNT(released) == 1) release_last(released); \
        else Py_DECREF(released); \
    } while (0)

#undef CPy_DECREF
#undef CPy_DECREF_NO_IMM
#define CPy_DECREF RELEASE
#define CPy_DECREF_NO_IMM RELEASE
#define PyList_New quick_new
#define CPyList_Copy quick_copy
#define CPyList_GetItem quick_get
#define CPyList_GetItemShort quick_get
#define CPyList_GetItemBorrow quick_borrow
#define CPyList_GetItemShortBorrow quick_borrow
#define CPyList_Index quick_index
#define CPyList_Pop quick_pop
#define CPyList_Remove quick_remove
#define CPySequence_InPlaceConcat quick_add
#define PyList_Append quick_append
#define PySequence_Contains quick_contains

#endif
