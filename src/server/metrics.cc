#include "server/metrics.h"

#include <fmt/core.h>
#include <prometheus/counter.h>
#include <prometheus/gauge.h>
#include <prometheus/histogram.h>
#include <prometheus/registry.h>
#include <prometheus/text_serializer.h>

#include <algorithm>
#include <map>
#include <mutex>

namespace seemly::server {

struct Metrics::Families {
  struct Series {
    prometheus::Counter* count;
    prometheus::Histogram* seconds;
  };

  prometheus::Family<prometheus::Counter>& counters(const std::string& name, const std::string& help) {
    return prometheus::BuildCounter().Name("seemly_" + name + "_total").Help(help).Register(registry);
  }

  prometheus::Registry registry;
  prometheus::Family<prometheus::Counter>& requests = counters("requests", "Requests answered");
  prometheus::Family<prometheus::Counter>& reloads = counters("reloads", "Reloads of the model and policy");
  prometheus::Counter& texts = counters("texts", "Texts scored").Add({});
  prometheus::Counter& flagged = counters("flagged_texts", "Texts flagged").Add({});
  prometheus::Counter& unfamiliar = counters("unfamiliar_texts", "Texts outside the model's language").Add({});
  prometheus::Gauge& connections =
      prometheus::BuildGauge().Name("seemly_connections").Help("Open connections").Register(registry).Add({});
  prometheus::Family<prometheus::Histogram>& seconds = prometheus::BuildHistogram()
                                                           .Name("seemly_request_seconds")
                                                           .Help("Time spent on a request's work")
                                                           .Register(registry);

  // Finding a series by its labels would cost as much as scoring a comment.
  std::mutex mutex;
  std::map<std::pair<const char*, int>, Series> series;
};

Metrics::Metrics() : families_(std::make_unique<Families>()) {}

Metrics::~Metrics() = default;

void Metrics::count_request(std::string_view route, int status, double seconds) {
  const std::scoped_lock lock(families_->mutex);
  Families::Series& series = families_->series[{route.data(), status}];
  if (series.count == nullptr) {
    const std::string name(route);
    series = {&families_->requests.Add({{"route", name}, {"status", std::to_string(status)}}),
              &families_->seconds.Add({{"route", name}}, std::vector{1e-5, 1e-4, 1e-3, 1e-2, 0.1, 1.0})};
  }
  series.count->Increment();
  series.seconds->Observe(seconds);
}

void Metrics::count_texts(std::span<const Result> results) {
  count_texts(results.size(),
              std::count_if(results.begin(), results.end(), [](auto& result) { return result.flagged == true; }),
              std::count_if(results.begin(), results.end(), [](auto& result) { return result.unfamiliar; }));
}

void Metrics::count_texts(size_t texts, size_t flagged, size_t unfamiliar) {
  families_->texts.Increment(static_cast<double>(texts));
  if (flagged > 0) families_->flagged.Increment(static_cast<double>(flagged));
  if (unfamiliar > 0) families_->unfamiliar.Increment(static_cast<double>(unfamiliar));
}

void Metrics::count_connections(int change) { families_->connections.Increment(change); }

void Metrics::count_reload(bool succeeded) {
  families_->reloads.Add({{"result", succeeded ? "done" : "failed"}}).Increment();
}

std::string Metrics::exposition(std::string_view model_checksum) const {
  return prometheus::TextSerializer().Serialize(families_->registry.Collect()) +
         fmt::format(
             "# HELP seemly_model_info The model in use\n# TYPE seemly_model_info gauge\n"
             "seemly_model_info{{checksum=\"{}\"}} 1\n",
             model_checksum);
}

}  // namespace seemly::server
