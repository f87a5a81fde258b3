#include "baselines/lstm_cell.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "baselines/lstm_cell.cc"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "train/vector_loop-inl.h"

HWY_BEFORE_NAMESPACE();
namespace seemly::baselines::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

using train::HWY_NAMESPACE::for_each_vector;

// Lambert's continued fraction, cut where it reaches 1. It is within 0.0001, for one division.
template <typename D, typename V>
HWY_INLINE V tanh(D d, V x) {
  x = hn::Min(hn::Max(x, hn::Set(d, -4.97F)), hn::Set(d, 4.97F));
  const V square = hn::Mul(x, x);
  const auto cubic = [&](float a, float b, float c) HWY_ATTR {
    const V inner = hn::MulAdd(hn::MulAdd(hn::Set(d, a), square, hn::Set(d, b)), square, hn::Set(d, c));
    return hn::MulAdd(inner, square, hn::Set(d, 135135.0F));
  };
  return hn::Div(hn::Mul(x, cubic(1, 378, 17325)), cubic(28, 3150, 62370));
}

template <typename D, typename V>
HWY_INLINE V sigmoid(D d, V x) {
  const V half = hn::Set(d, 0.5F);
  return hn::MulAdd(half, tanh(d, hn::Mul(half, x)), half);
}

HWY_FLATTEN void step(const float* weights, size_t units, const float* input, const float* previous, float* gates,
                      float* state) {
  for_each_vector(units, [=](auto d, size_t unit) HWY_ATTR {
    const auto load = [&](const float* row, size_t part) HWY_ATTR { return hn::LoadU(d, row + part * units + unit); };
    auto admit = load(input, 0);
    auto keep = load(input, 1);
    auto candidate = load(input, 2);
    auto show = load(input, 3);
    for (size_t from = 0; from < units; ++from) {
      const auto output = hn::Set(d, previous[from]);
      const float* row = weights + from * kGates * units;
      admit = hn::MulAdd(output, load(row, 0), admit);
      keep = hn::MulAdd(output, load(row, 1), keep);
      candidate = hn::MulAdd(output, load(row, 2), candidate);
      show = hn::MulAdd(output, load(row, 3), show);
    }
    hn::StoreU(admit = sigmoid(d, admit), d, gates + unit);
    hn::StoreU(keep = sigmoid(d, keep), d, gates + units + unit);
    hn::StoreU(candidate = tanh(d, candidate), d, gates + 2 * units + unit);
    hn::StoreU(show = sigmoid(d, show), d, gates + 3 * units + unit);
    const auto memory = hn::MulAdd(keep, load(previous, 1), hn::Mul(admit, candidate));
    hn::StoreU(hn::Mul(show, tanh(d, memory)), d, state + unit);
    hn::StoreU(memory, d, state + units + unit);
  });
}

// In two passes, so that one text's divisions overlap another's rather than wait for each other.
HWY_FLATTEN void finish_step(const Abreast texts, std::span<const float* const> inputs) {
  const size_t units = texts.units;
  for (size_t text = 0; text < inputs.size(); ++text) {
    const float* input = inputs[text];
    float* sums = texts.sums + text * texts.sums_stride;
    float* memories = texts.memories + text * units;
    for_each_vector(units, [=](auto d, size_t unit) HWY_ATTR {
      const auto sum = [&](size_t gate) HWY_ATTR {
        return hn::Add(hn::LoadU(d, input + gate * units + unit), hn::LoadU(d, sums + gate * units + unit));
      };
      const auto admitted = hn::Mul(sigmoid(d, sum(0)), tanh(d, sum(2)));
      hn::StoreU(hn::MulAdd(sigmoid(d, sum(1)), hn::LoadU(d, memories + unit), admitted), d, memories + unit);
      hn::StoreU(sigmoid(d, sum(3)), d, sums + unit);
    });
  }
  for (size_t text = 0; text < inputs.size(); ++text) {
    const float* shown = texts.sums + text * texts.sums_stride;
    for_each_vector(units, [=](auto d, size_t unit) HWY_ATTR {
      const hn::Rebind<int16_t, decltype(d)> d16;
      const auto output =
          hn::Mul(hn::LoadU(d, shown + unit), tanh(d, hn::LoadU(d, texts.memories + text * units + unit)));
      float* features = texts.features + text * units + unit;
      hn::StoreU(texts.pooled ? hn::Max(output, hn::LoadU(d, features)) : output, d, features);
      hn::StoreU(hn::DemoteTo(d16, hn::NearestInt(hn::Mul(output, hn::Set(d, kOutputScale)))), d16,
                 texts.outputs + text * texts.outputs_stride + unit);
    });
  }
}

HWY_FLATTEN void step_back(const float* transposed, size_t units, const float* previous, const float* gates,
                           const float* state, float* state_gradient, float* input_gradient) {
  for_each_vector(units, [=](auto d, size_t unit) HWY_ATTR {
    const auto load = [&](const float* row, size_t part) HWY_ATTR { return hn::LoadU(d, row + part * units + unit); };
    const auto store = [&](auto gradient, float* row, size_t part) HWY_ATTR {
      // A gradient that fades over a long text would end in denormal numbers, which are very slow.
      const auto faded = hn::Lt(hn::Abs(gradient), hn::Set(d, 1e-15F));
      hn::StoreU(hn::IfThenZeroElse(faded, gradient), d, row + part * units + unit);
    };
    const auto sigmoid_slope = [&](auto y) HWY_ATTR { return hn::NegMulAdd(y, y, y); };
    const auto tanh_slope = [&](auto y) HWY_ATTR { return hn::NegMulAdd(y, y, hn::Set(d, 1.0F)); };
    const auto admit = load(gates, 0);
    const auto keep = load(gates, 1);
    const auto candidate = load(gates, 2);
    const auto show = load(gates, 3);
    const auto squashed = tanh(d, load(state, 1));
    const auto by_output = load(state_gradient, 0);
    const auto by_memory = hn::MulAdd(hn::Mul(by_output, show), tanh_slope(squashed), load(state_gradient, 1));
    store(hn::Mul(hn::Mul(by_memory, candidate), sigmoid_slope(admit)), input_gradient, 0);
    store(hn::Mul(hn::Mul(by_memory, load(previous, 1)), sigmoid_slope(keep)), input_gradient, 1);
    store(hn::Mul(hn::Mul(by_memory, admit), tanh_slope(candidate)), input_gradient, 2);
    store(hn::Mul(hn::Mul(by_output, squashed), sigmoid_slope(show)), input_gradient, 3);
    store(hn::Mul(by_memory, keep), state_gradient, 1);
  });
  for_each_vector(units, [=](auto d, size_t unit) HWY_ATTR {
    const auto add = [&](size_t row, auto sum) HWY_ATTR {
      return hn::MulAdd(hn::Set(d, input_gradient[row]), hn::LoadU(d, transposed + row * units + unit), sum);
    };
    // Four sums, so that no addition waits for the one before.
    auto first = hn::Zero(d);
    auto second = first;
    auto third = first;
    auto fourth = first;
    for (size_t row = 0; row < kGates * units; row += kGates) {
      first = add(row, first);
      second = add(row + 1, second);
      third = add(row + 2, third);
      fourth = add(row + 3, fourth);
    }
    hn::StoreU(hn::Add(hn::Add(first, second), hn::Add(third, fourth)), d, state_gradient + unit);
  });
}

void keep_highest(const float* outputs, size_t word, size_t units, float* highest, float* winners) {
  for_each_vector(units, [=](auto d, size_t unit) HWY_ATTR {
    const auto output = hn::LoadU(d, outputs + unit);
    const auto higher = hn::Gt(output, hn::LoadU(d, highest + unit));
    hn::StoreU(hn::IfThenElse(higher, output, hn::LoadU(d, highest + unit)), d, highest + unit);
    hn::StoreU(hn::IfThenElse(higher, hn::Set(d, word), hn::LoadU(d, winners + unit)), d, winners + unit);
  });
}

}  // namespace seemly::baselines::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace seemly::baselines {
namespace {

HWY_EXPORT(step);
HWY_EXPORT(finish_step);
HWY_EXPORT(step_back);
HWY_EXPORT(keep_highest);

}  // namespace

LstmCell::LstmCell(size_t units, std::span<const float> weights)
    : units_(units), weights_(weights.size_bytes() / sizeof(Line) + 1), transposed_(weights_.size()) {
  auto* plain = reinterpret_cast<float*>(weights_.data());
  auto* transposed = reinterpret_cast<float*>(transposed_.data());
  const size_t width = kGates * units;
  for (size_t from = 0; from < units; ++from) {
    for (size_t to = 0; to < width; ++to)
      transposed[to * units + from] = plain[from * width + to] = weights[from * width + to];
  }
}

void LstmCell::step(const float* input, const float* previous, float* gates, float* state) const {
  HWY_DYNAMIC_DISPATCH(step)(reinterpret_cast<const float*>(weights_.data()), units_, input, previous, gates, state);
}

void LstmCell::step_back(const float* previous, const float* gates, const float* state, float* state_gradient,
                         float* input_gradient) const {
  const auto* transposed = reinterpret_cast<const float*>(transposed_.data());
  HWY_DYNAMIC_DISPATCH(step_back)(transposed, units_, previous, gates, state, state_gradient, input_gradient);
}

void keep_highest(const float* outputs, size_t word, size_t units, float* highest, float* winners) {
  HWY_DYNAMIC_DISPATCH(keep_highest)(outputs, word, units, highest, winners);
}

void finish_step(Abreast texts, std::span<const float* const> inputs) {
  HWY_DYNAMIC_DISPATCH(finish_step)(texts, inputs);
}

}  // namespace seemly::baselines
#endif
