#ifndef SEEMLY_BINDING_ENGINE_H_
#define SEEMLY_BINDING_ENGINE_H_

#include <nanobind/nanobind.h>

#include <string>
#include <vector>

#include "score_table.h"
#include "seemly/classifier.h"

namespace seemly::binding {

namespace nb = nanobind;

// A Classifier that takes and gives Python's objects. A null text gives None, or a row of nulls.
// All but the shortest work is done without Python's lock, and stops for a signal such as Ctrl-C.
class Engine {
 public:
  // Without a path, the model is the embedded one.
  Engine(const std::optional<std::string>& model, const Policy& policy, size_t threads);

  const Classifier& classifier() const { return classifier_; }

  nb::object classify_one(nb::handle text) const;
  nb::object classify_many(nb::handle source) const;
  nb::object censor_one(nb::handle text, const Mask& mask) const;
  nb::object censor_many(nb::handle source, const Mask& mask) const;
  ScoreTable scores(nb::handle source, const std::vector<std::string>& fields) const;

 private:
  Classifier classifier_;
  size_t threads_;
  nb::object origin_;
};

// The column as a list, with None for null.
nb::object list_of(const ScoreTable::Column& column);

}  // namespace seemly::binding

#endif  // SEEMLY_BINDING_ENGINE_H_
