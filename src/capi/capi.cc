#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <memory>
#include <new>
#include <tuple>

#include "seemly/classifier.h"
#include "seemly/seemly.h"

struct seemly_classifier {
  seemly::Policy policy;
  seemly::Classifier classifier;
};

namespace seemly {
namespace {

constexpr size_t kTextsAtOnce = 256;

// Of a fixed size, so that reporting a failure cannot itself fail.
thread_local char last_error[4096];

seemly_status fail(seemly_status status, const char* message) noexcept {
  std::snprintf(last_error, sizeof last_error, "%s", message);
  return status;
}

template <typename Work>
seemly_status guarded(const Work& work) noexcept {
  try {
    work();
    return SEEMLY_OK;
  } catch (const UsageError& failure) {
    return fail(SEEMLY_BAD_ARGUMENT, failure.what());
  } catch (const std::bad_alloc&) {
    return fail(SEEMLY_NO_MEMORY, "out of memory");
  } catch (const std::exception& failure) {
    return fail(SEEMLY_FAILED, failure.what());
  } catch (...) {
    return fail(SEEMLY_FAILED, "an unknown failure");
  }
}

template <typename T>
T* required(T* pointer, const char* name) {
  if (pointer == nullptr) throw UsageError(std::string("`") + name + "` must not be NULL");
  return pointer;
}

// Outputs are cleared before anything else is checked, so that a caller may release them whatever the status.
template <typename T>
T& cleared(T* output, const char* name) {
  return *required(output, name) = T{};
}

std::string_view view_of(const char* text, size_t size) {
  return size == 0 ? std::string_view() : std::string_view(required(text, "text"), size);
}

struct Free {
  void operator()(void* memory) const { std::free(memory); }
};
using Block = std::unique_ptr<char, Free>;

void resize(Block& block, size_t count, size_t size_each) {
  size_t size = 0;
  if (__builtin_mul_overflow(count, size_each, &size)) throw std::bad_alloc();
  void* moved = std::realloc(block.get(), std::max<size_t>(size, 1));
  if (moved == nullptr) throw std::bad_alloc();
  std::ignore = block.release();
  block.reset(static_cast<char*>(moved));
}

seemly_target target_of(std::optional<Target> target) {
  constexpr seemly_target kTargets[] = {SEEMLY_TARGET_NONE, SEEMLY_TARGET_INDIVIDUAL, SEEMLY_TARGET_GROUP,
                                        SEEMLY_TARGET_OTHER};
  return target ? kTargets[static_cast<int>(*target)] : SEEMLY_TARGET_UNKNOWN;
}

// One block holds the results, then their scores, then their spans, so that one call releases them all.
class ResultBlock {
 public:
  ResultBlock(size_t count, size_t scores_each) : count_(count), scores_each_(scores_each) {
    resize(block_, count, bytes_each());
  }

  void set(size_t place, const Result& result) {
    results()[place] = {.flagged = result.flagged.value_or(false),
                        .has_verdict = result.flagged.has_value(),
                        .unfamiliar = result.unfamiliar,
                        .blocked = result.blocked,
                        .target = target_of(result.target),
                        .scores = nullptr,
                        .score_count = scores_each_,
                        .spans = nullptr,
                        .span_count = result.spans.size()};
    std::copy(result.scores.begin(), result.scores.end(), scores(place));
    for (const Span& span : result.spans) spans_.push_back({span.begin, span.end, span.score});
  }

  // Pointers are set last, since making room for the spans may move the block.
  seemly_result* release() {
    if (!spans_.empty()) resize(block_, count_ * bytes_each() + spans_.size() * sizeof(seemly_span), 1);
    auto* spans = reinterpret_cast<seemly_span*>(block_.get() + count_ * bytes_each());
    std::copy(spans_.begin(), spans_.end(), spans);
    for (size_t place = 0; place < count_; ++place) {
      seemly_result& result = results()[place];
      result.scores = scores(place);
      result.spans = result.span_count == 0 ? nullptr : spans;
      spans += result.span_count;
    }
    return reinterpret_cast<seemly_result*>(block_.release());
  }

 private:
  // An even number of floats keeps the spans aligned.
  size_t bytes_each() const { return sizeof(seemly_result) + (scores_each_ + scores_each_ % 2) * sizeof(float); }
  seemly_result* results() const { return reinterpret_cast<seemly_result*>(block_.get()); }
  float* scores(size_t place) const { return reinterpret_cast<float*>(results() + count_) + place * scores_each_; }

  size_t count_;
  size_t scores_each_;
  Block block_;
  std::vector<seemly_span> spans_;
};

const Classifier& classifier_in(const seemly_classifier* handle) { return required(handle, "classifier")->classifier; }

Detail detail_of(unsigned flags) {
  if ((flags & ~unsigned{SEEMLY_SPANS}) != 0) {
    throw UsageError("`flags` is " + std::to_string(flags) + ", but must be 0 or SEEMLY_SPANS");
  }
  return {.spans = flags != 0};
}

std::string_view text_at(const char* const* texts, const size_t* sizes, size_t place) {
  if (texts[place] == nullptr && (sizes == nullptr || sizes[place] > 0)) {
    throw UsageError("`texts[" + std::to_string(place) + "]` must not be NULL");
  }
  return sizes == nullptr ? texts[place] : view_of(texts[place], sizes[place]);
}

}  // namespace
}  // namespace seemly

using namespace seemly;  // The C functions must be global.

const char* seemly_last_error() { return last_error; }

const char* seemly_version() { return SEEMLY_VERSION; }

seemly_status seemly_open(const char* model, const char* policy, seemly_classifier** classifier) {
  return guarded([&] {
    seemly_classifier*& opened = cleared(classifier, "classifier");
    const Policy rules = policy == nullptr ? Policy() : Policy::load(policy);
    opened = new seemly_classifier{rules, model == nullptr ? Classifier(rules) : Classifier::load(model, rules)};
  });
}

seemly_status seemly_with_threshold(const seemly_classifier* classifier, const char* score, float threshold,
                                    seemly_classifier** changed) {
  return guarded([&] {
    seemly_classifier*& made = cleared(changed, "changed");
    Policy rules = required(classifier, "classifier")->policy;
    rules.thresholds.push_back({required(score, "score"), threshold, ""});
    made = new seemly_classifier{rules, classifier->classifier.with_policy(rules)};
  });
}

void seemly_close(seemly_classifier* classifier) { delete classifier; }

size_t seemly_score_count(const seemly_classifier* classifier) {
  return classifier == nullptr ? 0 : classifier->classifier.score_names().size();
}

const char* seemly_score_name(const seemly_classifier* classifier, size_t index) {
  return index < seemly_score_count(classifier) ? classifier->classifier.score_names()[index].c_str() : nullptr;
}

seemly_status seemly_score_index(const seemly_classifier* classifier, const char* name, size_t* index) {
  return guarded([&] {
    size_t& found = cleared(index, "index");
    found = classifier_in(classifier).score_index(required(name, "name"));
  });
}

seemly_status seemly_classify(const seemly_classifier* classifier, const char* text, size_t size, unsigned flags,
                              seemly_result** result) {
  return guarded([&] {
    seemly_result*& given = cleared(result, "result");
    const Result one = classifier_in(classifier).classify(view_of(text, size), detail_of(flags));
    ResultBlock block(1, one.scores.size());
    block.set(0, one);
    given = block.release();
  });
}

seemly_status seemly_classify_many(const seemly_classifier* classifier, const char* const* texts, const size_t* sizes,
                                   size_t count, unsigned flags, seemly_result** results) {
  return guarded([&] {
    seemly_result*& given = cleared(results, "results");
    const Classifier& judge = classifier_in(classifier);
    const Detail detail = detail_of(flags);
    if (count > 0) required(texts, "texts");
    ResultBlock block(count, judge.score_names().size());
    std::vector<std::string_view> some;
    std::vector<Result> judged;
    for (size_t first = 0; first < count; first += kTextsAtOnce) {
      some.resize(std::min(kTextsAtOnce, count - first));
      for (size_t i = 0; i < some.size(); ++i) some[i] = text_at(texts, sizes, first + i);
      judge.classify(some, judged, detail);
      for (size_t i = 0; i < some.size(); ++i) block.set(first + i, judged[i]);
    }
    given = block.release();
  });
}

seemly_status seemly_censor(const seemly_classifier* classifier, const char* text, size_t size, const seemly_mask* mask,
                            char** censored, size_t* censored_size) {
  return guarded([&] {
    if (censored_size != nullptr) *censored_size = 0;
    char*& given = cleared(censored, "censored");
    Mask how;
    if (mask != nullptr) {
      if (mask->character != nullptr) how.character = mask->character;
      if (mask->replacement != nullptr) how.replacement = mask->replacement;
      how.keep_first = mask->keep_first;
    }
    const std::string masked = classifier_in(classifier).censor(view_of(text, size), how);
    Block block;
    resize(block, masked.size() + 1, 1);
    std::memcpy(block.get(), masked.c_str(), masked.size() + 1);
    given = block.release();
    if (censored_size != nullptr) *censored_size = masked.size();
  });
}

void seemly_free(void* memory) { std::free(memory); }
