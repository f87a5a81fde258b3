#include "texts.h"

#include <cmath>
#include <string>
#include <utility>

#include "seemly/error.h"

namespace seemly::binding {
namespace {

// The items are read in order, but may lie anywhere in memory.
PyObject* item_of(nb::handle tuple, size_t row) {
  constexpr size_t kAhead = 16;
  if (std::cmp_less(row + kAhead, PyTuple_GET_SIZE(tuple.ptr())))
    __builtin_prefetch(PyTuple_GET_ITEM(tuple.ptr(), row + kAhead));
  return PyTuple_GET_ITEM(tuple.ptr(), row);
}

std::string subject(std::optional<size_t> row) {
  return row ? "the text at index " + std::to_string(*row) : "the text";
}

bool is_missing(nb::handle value) {
  if (value.is_none()) return true;
  // By name, so that neither pandas nor NumPy need be imported.
  const std::string_view type = Py_TYPE(value.ptr())->tp_name;
  if (type.ends_with("NAType") || type.ends_with("NaTType")) return true;
  return (PyFloat_Check(value.ptr()) || type.starts_with("numpy.float")) && std::isnan(PyFloat_AsDouble(value.ptr()));
}

[[noreturn]] void refuse_surrogate(std::optional<size_t> row) {
  if (PyErr_ExceptionMatches(PyExc_UnicodeEncodeError) == 0) throw nb::python_error();
  PyErr_Clear();
  throw UsageError(subject(row) +
                   " holds a lone surrogate, which is not valid Unicode; mend it with "
                   "text.encode(errors=\"replace\").decode()");
}

template <typename Struct>
Struct& lent(nb::handle capsule, const char* name) {
  void* const pointer = PyCapsule_GetPointer(capsule.ptr(), name);
  if (pointer == nullptr) throw nb::python_error();
  return *static_cast<Struct*>(pointer);
}

}  // namespace

std::string_view text_of(nb::handle value, std::optional<size_t> row) {
  if (PyUnicode_Check(value.ptr())) [[likely]] {
    Py_ssize_t size = 0;
    const char* const utf8 = PyUnicode_AsUTF8AndSize(value.ptr(), &size);
    if (utf8 == nullptr) refuse_surrogate(row);
    return {utf8, static_cast<size_t>(size)};
  }
  if (is_missing(value)) return {};
  const bool bytes = PyBytes_Check(value.ptr()) || PyByteArray_Check(value.ptr());
  throw WrongType(subject(row) + " is of type " + Py_TYPE(value.ptr())->tp_name + "; expected str or None" +
                  (bytes ? ", so decode it first" : ""));
}

nb::object string_of(std::string_view utf8) {
  PyObject* const string = PyUnicode_DecodeUTF8(utf8.data(), std::ssize(utf8), "replace");
  if (string == nullptr) throw nb::python_error();
  return nb::steal(string);
}

Texts::Texts(nb::handle source) {
  if (nb::hasattr(source, "__arrow_c_array__")) {
    const nb::object pair = source.attr("__arrow_c_array__")();
    column_ = ArrowColumn(lent<ArrowSchema>(pair[0], "arrow_schema"), lent<ArrowArray>(pair[1], "arrow_array"));
    views_ = column_.texts();
  } else if (nb::hasattr(source, "__arrow_c_stream__")) {
    column_ = ArrowColumn(lent<ArrowArrayStream>(source.attr("__arrow_c_stream__")(), "arrow_array_stream"));
    views_ = column_.texts();
  } else {
    strings_ = nb::steal(PySequence_Tuple(source.ptr()));
    if (!strings_) throw nb::python_error();
    const size_t rows = nb::len(strings_);
    views_.reserve(rows);
    for (size_t row = 0; row < rows; ++row) views_.push_back(text_of(item_of(strings_, row), row));
  }
}

nb::object Texts::string(size_t row) const {
  return strings_ ? nb::borrow(item_of(strings_, row)) : string_of(views_[row]);
}

}  // namespace seemly::binding
