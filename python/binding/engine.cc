#include "engine.h"

#include <cmath>

#include "classify/any_scorer.h"
#include "classify/cnn_scorer.h"
#include "other_systems.h"
#include "result_type.h"
#include "texts.h"
#include "work.h"

namespace seemly::binding {
namespace {

template <typename Item>
nb::object make_list(size_t size, Item item) {
  nb::object list = nb::steal(PyList_New(static_cast<Py_ssize_t>(size)));
  if (!list) throw nb::python_error();
  for (size_t row = 0; row < size; ++row) PyList_SET_ITEM(list.ptr(), row, nb::object(item(row)).release().ptr());
  return list;
}

Classifier load(const std::optional<std::string>& model, const Policy& policy) {
  if (!model) return Classifier(policy);
  const model::ModelFile file = model::ModelFile::open(*model);
  if (file.info().system == "cnn") return classifier_of(std::make_shared<CnnScorer>(file), policy);
  const auto other_systems = nb::cast<nb::capsule>(nb::module_::import_("seemly._other_systems").attr("make_scorer"));
  return classifier_of(reinterpret_cast<MakeScorer>(other_systems.data())(file), policy);
}

}  // namespace

Engine::Engine(const std::optional<std::string>& model, const Policy& policy, size_t threads)
    : classifier_(load(model, policy)), threads_(threads), origin_(result_origin(classifier_)) {}

nb::object Engine::classify_one(nb::handle text) const {
  const std::string_view utf8 = text_of(text);
  if (utf8.data() == nullptr) return nb::none();
  nb::object result = new_result(origin_, text);
  fill_result(result.ptr(), classify_text(classifier_, utf8, {}));
  return result;
}

nb::object Engine::classify_many(nb::handle source) const {
  const Texts texts(source);
  nb::object list = make_list(texts.views().size(), [&](size_t row) {
    return texts.views()[row].data() == nullptr ? nb::none() : new_result(origin_, texts.string(row));
  });
  PyObject_GC_UnTrack(list.ptr());  // Keeps the unfilled results from other threads' sight.
  PyObject* const* const objects = PySequence_Fast_ITEMS(list.ptr());
  classify_texts(classifier_, texts.views(), {}, threads_, [&](size_t first, auto /*texts*/, auto results) {
    for (size_t i = 0; i < results.size(); ++i) {
      if (objects[first + i] != Py_None) fill_result(objects[first + i], results[i]);
    }
  });
  PyObject_GC_Track(list.ptr());
  return list;
}

nb::object Engine::censor_one(nb::handle text, const Mask& mask) const {
  const std::string_view utf8 = text_of(text);
  if (utf8.data() == nullptr) return nb::none();
  const Result& result = classify_text(classifier_, utf8, {.spans = true});
  return result.spans.empty() ? nb::borrow(text) : string_of(censor(utf8, result.spans, mask));
}

nb::object Engine::censor_many(nb::handle source, const Mask& mask) const {
  const Texts texts(source);
  std::vector<std::optional<std::string>> changed(texts.views().size());
  classify_texts(classifier_, texts.views(), {.spans = true}, threads_, [&](size_t first, auto some, auto results) {
    for (size_t i = 0; i < some.size(); ++i) {
      if (!results[i].spans.empty()) changed[first + i] = censor(some[i], results[i].spans, mask);
    }
  });
  return make_list(changed.size(), [&](size_t row) -> nb::object {
    if (texts.views()[row].data() == nullptr) return nb::none();
    return changed[row] ? string_of(*changed[row]) : texts.string(row);
  });
}

ScoreTable Engine::scores(nb::handle source, const std::vector<std::string>& fields) const {
  const Texts texts(source);
  ScoreTable table(classifier_, fields, texts.views().size());
  classify_texts(classifier_, texts.views(), {}, threads_,
                 [&](size_t first, auto some, auto results) { table.fill(first, some, results); });
  return table;
}

nb::object list_of(const ScoreTable::Column& column) {
  if (column.kind == ScoreTable::Kind::kScore) {
    return make_list(column.scores.size(), [&](size_t row) -> nb::object {
      if (std::isnan(column.scores[row])) return nb::none();
      return nb::float_(column.scores[row]);
    });
  }
  const auto object_of = column.kind == ScoreTable::Kind::kTarget ? target_of : truth_of;
  return make_list(column.codes.size(), [&](size_t row) { return nb::borrow(object_of(column.codes[row])); });
}

}  // namespace seemly::binding
