// seemly._core, which the package's Python wraps. Keep _core.pyi in step.
#include <nanobind/nanobind.h>
#include <nanobind/ndarray.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/vector.h>
#include <sys/mman.h>

#include <charconv>

#include "arrow_output.h"
#include "classify/any_scorer.h"
#include "engine.h"
#include "result_type.h"
#include "texts.h"
#include "work.h"

namespace seemly::binding {
namespace {

using namespace nb::literals;
using Strings = std::vector<std::string>;

// Arrays that were lent from it may outlive Python's object.
struct SharedTable {
  std::shared_ptr<ScoreTable> table;
};

std::string path_of(nb::handle path) {
  const auto bytes = nb::cast<nb::bytes>(nb::module_::import_("os").attr("fsencode")(path));
  return {bytes.c_str(), bytes.size()};
}

// A threshold as it was written: 0.3, not 0.30000001192092896.
std::optional<double> as_written(std::optional<float> value) {
  if (!value) return std::nullopt;
  char digits[32];
  double written = 0;
  std::from_chars(digits, std::to_chars(digits, std::end(digits), *value).ptr, written);
  return written;
}

// Conda's Python has no os.memfd_create.
int new_memory_file() {
  const int descriptor = memfd_create("seemly", MFD_CLOEXEC);
  if (descriptor >= 0) return descriptor;
  PyErr_SetFromErrno(PyExc_OSError);
  throw nb::python_error();
}

void add_errors(nb::module_& module) {
  static PyObject* const error = PyErr_NewExceptionWithDoc(
      "seemly.Error", "A file, model or policy cannot be used. The message says what to do.", nullptr, nullptr);
  static PyObject* const usage_error =
      PyErr_NewExceptionWithDoc("seemly.UsageError", "An argument makes no sense.",
                                nb::make_tuple(nb::handle(error), nb::handle(PyExc_ValueError)).ptr(), nullptr);
  module.attr("Error") = nb::handle(error);
  module.attr("UsageError") = nb::handle(usage_error);
  nb::register_exception_translator([](const std::exception_ptr& failure, void* /*payload*/) {
    try {
      std::rethrow_exception(failure);
    } catch (const WrongType& wrong) {
      PyErr_SetObject(PyExc_TypeError, string_of(wrong.what()).ptr());
    } catch (const UsageError& usage) {
      PyErr_SetObject(usage_error, string_of(usage.what()).ptr());
    } catch (const Error& other) {
      PyErr_SetObject(error, string_of(other.what()).ptr());
    }
  });
}

void add_policy(nb::module_& module) {
  using Threshold = Policy::Threshold;
  nb::class_<Policy>(module, "Policy")
      .def(nb::init<>())
      .def_static(
          "load", [](nb::handle path) { return Policy::load(path_of(path)); }, "path"_a)
      .def_rw("allow", &Policy::allowed)
      .def_rw("block", &Policy::blocked)
      .def(
          "set_threshold",
          [](Policy& policy, const std::string& score, std::optional<float> value) {
            policy.thresholds.push_back({score, value, ""});
          },
          "score"_a, "value"_a.none())
      .def("thresholds", [](const Policy& policy) {
        nb::dict thresholds;
        for (const Threshold& threshold : policy.thresholds)
          thresholds[string_of(threshold.score)] = as_written(threshold.value);
        return thresholds;
      });
}

template <typename Struct>
nb::capsule capsule_of(Owned<Struct> lent, const char* name) {
  return {lent.release(), name, [](void* held) noexcept { ReleaseAndDelete()(static_cast<Struct*>(held)); }};
}

template <typename T>
nb::object numpy_view(std::span<T> values, nb::handle owner) {
  return nb::ndarray<nb::numpy, T>(values.data(), {values.size()}, owner).cast();
}

void add_table(nb::module_& module) {
  nb::class_<SharedTable>(module, "Table", "Results by column, for any library that reads Arrow's PyCapsule interface.")
      .def("__len__", [](const SharedTable& self) { return self.table->rows; })
      .def(
          "__arrow_c_array__",
          [](const SharedTable& self, nb::handle /*requested_schema*/) {
            return nb::make_tuple(capsule_of(arrow_schema(*self.table), "arrow_schema"),
                                  capsule_of(arrow_array(self.table), "arrow_array"));
          },
          "requested_schema"_a = nb::none())
      .def("to_lists",
           [](const SharedTable& self) {
             nb::dict lists;
             for (const ScoreTable::Column& column : self.table->columns)
               lists[string_of(column.name)] = list_of(column);
             return lists;
           })
      .def("_views", [](nb::pointer_and_handle<SharedTable> self) {
        nb::dict arrays;
        for (ScoreTable::Column& column : self.p->table->columns) {
          const bool score = column.kind == ScoreTable::Kind::kScore;
          arrays[string_of(column.name)] = score ? numpy_view(column.scores, self.h) : numpy_view(column.codes, self.h);
        }
        return arrays;
      });
  nb::list targets;
  for (Code code = 0; code <= static_cast<Code>(Target::kOther); ++code) targets.append(target_of(code));
  module.attr("TARGETS") = nb::tuple(targets);
}

template <nb::object (Engine::*kCensor)(nb::handle, const Mask&) const>
nb::object censor_with(const Engine& engine, nb::handle texts, std::string mask, bool keep_first,
                       std::string replacement) {
  return (engine.*kCensor)(texts, {std::move(mask), keep_first, std::move(replacement)});
}

void add_engine(nb::module_& module) {
  nb::class_<Engine>(module, "Engine")
      .def(
          "__init__",
          [](Engine* self, nb::handle model, const Policy& policy, size_t threads) {
            new (self) Engine(model.is_none() ? std::nullopt : std::optional(path_of(model)), policy, threads);
          },
          "model"_a.none(), "policy"_a, "threads"_a)
      .def("classify_one", &Engine::classify_one, nb::arg().none())
      .def("classify_many", &Engine::classify_many)
      .def("censor_one", censor_with<&Engine::censor_one>, nb::arg().none(), nb::arg(), nb::arg(), nb::arg())
      .def("censor_many", censor_with<&Engine::censor_many>)
      .def("scores",
           [](const Engine& engine, nb::handle source, const Strings& fields) {
             return SharedTable{std::make_shared<ScoreTable>(engine.scores(source, fields))};
           })
      .def("thresholds",
           [](const Engine& engine) {
             nb::dict thresholds;
             size_t place = 0;
             for (const std::string& name : engine.classifier().score_names())
               thresholds[string_of(name)] = as_written(engine.classifier().threshold(place++));
             return thresholds;
           })
      .def("checksum", [](const Engine& engine) { return scorer_of(engine.classifier()).file().checksum(); })
      .def("model_bytes",
           [](const Engine& engine) {
             const std::string_view bytes = scorer_of(engine.classifier()).file().bytes();
             return nb::bytes(bytes.data(), bytes.size());
           })
      .def("save",
           [](const Engine& engine, nb::handle path) { scorer_of(engine.classifier()).file().save(path_of(path)); });
}

}  // namespace
}  // namespace seemly::binding

NB_MODULE(_core, module) {  // NOLINT(performance-unnecessary-value-param): nanobind's signature.
  using namespace seemly::binding;
  nanobind::set_leak_warnings(false);  // Python frees nothing that a daemon thread still holds at exit.
  guard_forks();
  module.attr("VERSION") = SEEMLY_VERSION;
  module.def("new_memory_file", new_memory_file);
  add_errors(module);
  add_result_types(module);
  add_policy(module);
  add_table(module);
  add_engine(module);
}
