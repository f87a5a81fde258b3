#include "result_type.h"

#include <algorithm>
#include <array>
#include <cstddef>
#include <string>

#include "text/characters.h"
#include "texts.h"
#include "work.h"

namespace seemly::binding {
namespace {

// The scores follow it in memory.
struct ResultObject {
  PyVarObject head;
  PyObject* origin;   // A tuple of the scores' names and a capsule of the Classifier, or None once unpickled.
  PyObject* text;     // A str.
  PyObject* details;  // A dict of the fields that cost a second pass, or null until one is read.
  Code flagged;
  Code target;
  Code unfamiliar;
  Code blocked;

  std::span<float> scores() { return {reinterpret_cast<float*>(this + 1), static_cast<size_t>(head.ob_size)}; }
  nb::handle names() const { return PyTuple_GET_ITEM(origin, 0); }
};

PyTypeObject* result_type;
PyTypeObject* span_type;
PyTypeObject* sentence_type;
std::array<PyObject*, 4> target_names;

ResultObject& result_in(nb::handle object) { return *reinterpret_cast<ResultObject*>(object.ptr()); }

nb::object checked(PyObject* made) {
  if (made == nullptr) throw nb::python_error();
  return nb::steal(made);
}

// Spans or sentences, with their offsets turned from bytes into code points.
template <typename Part>
nb::list parts_of(std::string_view text, const std::vector<Part>& parts) {
  size_t byte = 0;
  size_t code_points = 0;
  const auto advance_to = [&](size_t offset) {
    code_points += text::count_code_points(text.substr(byte, offset - byte));
    byte = offset;
    return code_points;
  };
  nb::list list;
  for (const Part& part : parts) {
    const size_t begin = advance_to(part.begin);
    const size_t end = advance_to(part.end);
    const nb::object words = string_of(text.substr(part.begin, part.end - part.begin));
    if constexpr (std::is_same_v<Part, Sentence>) {
      list.append(nb::handle(sentence_type)(nb::make_tuple(begin, end, words, part.score, part.flagged)));
    } else {
      list.append(nb::handle(span_type)(nb::make_tuple(begin, end, words, part.score)));
    }
  }
  return list;
}

nb::object detail_of(ResultObject& result, const char* name, Detail detail) {
  if (result.details == nullptr) result.details = nb::dict().release().ptr();
  auto details = nb::borrow<nb::dict>(result.details);
  if (details.contains(name)) return details[name];

  const auto origin = nb::borrow<nb::capsule>(PyTuple_GET_ITEM(result.origin, 1));
  const std::string_view text = text_of(result.text);
  const Result found = classify_text(*static_cast<const Classifier*>(origin.data()), text, detail);
  if (detail.spans) {
    details["spans"] = parts_of(text, found.spans);
    details["reason"] = found.reason.empty() ? nb::none() : string_of(found.reason);
  } else {
    details["sentences"] = parts_of(text, found.sentences);
    details["flagged_share"] = found.flagged_share;
  }
  return details[name];
}

nb::object flagged(ResultObject& result) { return nb::borrow(truth_of(result.flagged)); }
nb::object target(ResultObject& result) { return nb::borrow(target_of(result.target)); }
nb::object unfamiliar(ResultObject& result) { return nb::borrow(truth_of(result.unfamiliar)); }
nb::object blocked(ResultObject& result) { return nb::borrow(truth_of(result.blocked)); }
nb::object text(ResultObject& result) { return nb::borrow(result.text); }
nb::object spans(ResultObject& result) { return detail_of(result, "spans", {.spans = true}); }
nb::object reason(ResultObject& result) { return detail_of(result, "reason", {.spans = true}); }
nb::object sentences(ResultObject& result) { return detail_of(result, "sentences", {.sentences = true}); }
nb::object flagged_share(ResultObject& result) { return detail_of(result, "flagged_share", {.sentences = true}); }

nb::object scores(ResultObject& result) {
  nb::dict by_name;
  size_t place = 0;
  for (const float score : result.scores())
    by_name[nb::handle(PyTuple_GET_ITEM(result.names().ptr(), place++))] = score;
  return by_name;
}

nb::object to_dict(ResultObject& result) {
  nb::list plain_spans;
  for (const nb::handle span : spans(result)) {
    nb::dict fields;
    for (const char* name : {"begin", "end", "text", "score"}) fields[name] = span.attr(name);
    plain_spans.append(fields);
  }
  nb::dict fields;
  fields["flagged"] = flagged(result);
  fields["target"] = target(result);
  fields["unfamiliar"] = unfamiliar(result);
  fields["scores"] = scores(result);
  fields["spans"] = plain_spans;
  if (result.blocked == 1) fields["blocked"] = true;
  if (!reason(result).is_none()) fields["reason"] = reason(result);
  return fields;
}

// Leaves out the text, since reprs end up in logs.
nb::object represent(ResultObject& result) {
  nb::list rounded;
  for (const auto& [name, score] : nb::borrow<nb::dict>(scores(result)))
    rounded.append(nb::str("{!r}: {:.3f}").format(name, score));
  return nb::str("Result(flagged={}, target={!r}, unfamiliar={}, scores={{{}}})")
      .format(flagged(result), target(result), unfamiliar(result), nb::str(", ").attr("join")(rounded));
}

// A result travels whole, without its model.
nb::object reduce(ResultObject& result) {
  spans(result);
  sentences(result);
  return nb::make_tuple(nb::module_::import_("seemly._core").attr("Result").attr("_restore"),
                        nb::make_tuple(text(result), int{result.flagged}, int{result.target}, int{result.unfamiliar},
                                       int{result.blocked}, scores(result), nb::handle(result.details)));
}

nb::object restore(const nb::tuple& state) {
  const auto by_name = nb::cast<nb::dict>(state[5]);
  nb::object object = new_result(nb::make_tuple(nb::tuple(by_name), nb::none()), nb::cast<nb::str>(state[0]));
  ResultObject& result = result_in(object);
  result.flagged = nb::cast<Code>(state[1]);
  result.target = nb::cast<Code>(state[2]);
  result.unfamiliar = nb::cast<Code>(state[3]);
  result.blocked = nb::cast<Code>(state[4]);
  float* score = result.scores().data();
  for (const auto& [name, value] : by_name) *score++ = nb::cast<float>(value);
  result.details = nb::cast<nb::dict>(state[6].attr("copy")()).release().ptr();
  return object;
}

// Python's slots are C, so no exception may pass.
template <typename Function>
PyObject* for_python(Function function) {
  try {
    return function().release().ptr();
  } catch (nb::python_error& failure) {
    failure.restore();
  } catch (const std::bad_alloc&) {
    PyErr_NoMemory();
  } catch (const std::exception& failure) {
    PyErr_SetString(PyExc_RuntimeError, failure.what());
  }
  return nullptr;
}

template <nb::object (*kFunction)(ResultObject&), typename... Unused>
PyObject* slot(PyObject* self, Unused... /*unused*/) {
  return for_python([&] { return kFunction(result_in(self)); });
}

PyObject* restore_slot(PyObject* /*type*/, PyObject* state) {
  return for_python([&] { return restore(nb::borrow<nb::tuple>(state)); });
}

PyObject* compare(PyObject* self, PyObject* other, int operation) {
  if ((operation != Py_EQ && operation != Py_NE) || Py_TYPE(other) != result_type) Py_RETURN_NOTIMPLEMENTED;
  const auto key = [](ResultObject& result) { return nb::make_tuple(text(result), to_dict(result)); };
  return for_python(
      [&] { return nb::bool_(key(result_in(self)).equal(key(result_in(other))) == (operation == Py_EQ)); });
}

void deallocate(PyObject* self) {
  const ResultObject& result = result_in(self);
  Py_DECREF(result.origin);
  Py_DECREF(result.text);
  Py_XDECREF(result.details);
  PyObject_Free(self);
  Py_DECREF(result_type);
}

PyTypeObject* make_result_type() {
  static PyGetSetDef fields[] = {
      {"flagged", slot<flagged>, nullptr, "Whether the policy flags the text; None if no score can.", nullptr},
      {"target", slot<target>, nullptr, "'none', 'individual', 'group' or 'other'; None unless flagged.", nullptr},
      {"unfamiliar", slot<unfamiliar>, nullptr, "The text is mostly outside the model's language.", nullptr},
      {"blocked", slot<blocked>, nullptr, "A phrase on the policy's blocked list matched.", nullptr},
      {"scores", slot<scores>, nullptr, "Each score by name, from 0 to 1.", nullptr},
      {"spans", slot<spans>, nullptr, "The offending words, in order.", nullptr},
      {"reason", slot<reason>, nullptr, "From a rule system: the rule and the words that decided.", nullptr},
      {"sentences", slot<sentences>, nullptr, "Each sentence, judged on its own.", nullptr},
      {"flagged_share", slot<flagged_share>, nullptr, "The share of the text in flagged sentences.", nullptr},
      {"text", slot<text>, nullptr, "The text that was judged.", nullptr},
      {}};
  static PyMethodDef methods[] = {
      {"to_dict", slot<to_dict>, METH_NOARGS, "to_dict($self, /)\n--\n\nWhat `seemly check --json` gives."},
      {"__reduce__", slot<reduce>, METH_NOARGS, nullptr},
      {"_restore", restore_slot, METH_VARARGS | METH_CLASS, nullptr},
      {}};
  PyType_Slot slots[] = {{Py_tp_doc, const_cast<char*>("What a Classifier says about one text.")},
                         {Py_tp_getset, fields},
                         {Py_tp_methods, methods},
                         {Py_tp_repr, reinterpret_cast<void*>(slot<represent>)},
                         {Py_tp_richcompare, reinterpret_cast<void*>(compare)},
                         {Py_tp_dealloc, reinterpret_cast<void*>(deallocate)},
                         {}};
  PyType_Spec spec = {"seemly.Result", sizeof(ResultObject), sizeof(float),
                      Py_TPFLAGS_DEFAULT | Py_TPFLAGS_DISALLOW_INSTANTIATION | Py_TPFLAGS_IMMUTABLETYPE, slots};
  return reinterpret_cast<PyTypeObject*>(PyType_FromSpec(&spec));
}

}  // namespace

void add_result_types(nb::module_& module) {
  static PyStructSequence_Field span_fields[] = {
      {"begin", nullptr}, {"end", nullptr}, {"text", nullptr}, {"score", nullptr}, {}};
  static PyStructSequence_Field sentence_fields[] = {{"begin", nullptr}, {"end", nullptr},     {"text", nullptr},
                                                     {"score", nullptr}, {"flagged", nullptr}, {}};
  PyStructSequence_Desc span = {"seemly.Span", "An offending word or phrase: text[begin:end].", span_fields, 4};
  PyStructSequence_Desc sentence = {"seemly.Sentence", "A sentence judged on its own.", sentence_fields, 5};
  const auto add = [&](PyTypeObject* type) {
    if (type == nullptr || PyModule_AddType(module.ptr(), type) != 0) throw nb::python_error();
    return type;
  };
  result_type = add(make_result_type());
  span_type = add(PyStructSequence_NewType(&span));
  sentence_type = add(PyStructSequence_NewType(&sentence));
  for (size_t code = 0; code < target_names.size(); ++code)
    target_names[code] = string_of(name_of(static_cast<Target>(code))).release().ptr();
}

nb::object result_origin(const Classifier& classifier) {
  nb::list names;
  for (const std::string& name : classifier.score_names()) names.append(string_of(name));
  const nb::capsule copy(new Classifier(classifier),
                         [](void* held) noexcept { delete static_cast<Classifier*>(held); });
  return nb::make_tuple(nb::tuple(names), copy);
}

nb::object new_result(nb::handle origin, nb::handle text) {
  const Py_ssize_t score_count = PyTuple_GET_SIZE(PyTuple_GET_ITEM(origin.ptr(), 0));
  nb::object object = checked(PyObject_NewVar(PyObject, result_type, score_count));
  ResultObject& result = result_in(object);
  result.origin = origin.inc_ref().ptr();
  result.text = text.inc_ref().ptr();
  result.details = nullptr;
  return object;
}

void fill_result(PyObject* object, const Result& result) {
  ResultObject& filled = result_in(object);
  filled.flagged = code_of(result.flagged);
  filled.target = code_of(result.target);
  filled.unfamiliar = static_cast<Code>(result.unfamiliar);
  filled.blocked = static_cast<Code>(result.blocked);
  std::ranges::copy(result.scores, filled.scores().begin());
}

nb::handle truth_of(Code code) { return code == kNull ? Py_None : code == 1 ? Py_True : Py_False; }

nb::handle target_of(Code code) { return code == kNull ? Py_None : target_names.at(code); }

}  // namespace seemly::binding
