// seemly.Result is written on Python's C API, as one small allocation that the garbage collector never visits. A bound
// C++ class would also put each instance in nanobind's table of them. Spans and sentences are found when first read.
#ifndef SEEMLY_BINDING_RESULT_TYPE_H_
#define SEEMLY_BINDING_RESULT_TYPE_H_

#include <nanobind/nanobind.h>

#include "score_table.h"
#include "seemly/classifier.h"

namespace seemly::binding {

namespace nb = nanobind;

// Adds Result, Span and Sentence.
void add_result_types(nb::module_& module);

// What all of a classifier's results share. It keeps the classifier alive.
nb::object result_origin(const Classifier& classifier);

// A result for the str `text`, which must be filled before Python sees it.
nb::object new_result(nb::handle origin, nb::handle text);

// Needs no lock, as long as no other thread can reach the object.
void fill_result(PyObject* object, const Result& result);

// None or a bool; None or a target's name.
nb::handle truth_of(Code code);
nb::handle target_of(Code code);

}  // namespace seemly::binding

#endif  // SEEMLY_BINDING_RESULT_TYPE_H_
