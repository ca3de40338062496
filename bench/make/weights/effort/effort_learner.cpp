#include "bench/make/weights/effort/effort_learner.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>

namespace kelso::train {

namespace effort = proof::effort;

// One list in the order of EffortWeights, and the places of its parts.
struct alignas(64) EffortLearner::Floats {
  static constexpr int kSize = sizeof(effort::EffortWeights);
  static constexpr int kHeadSize = sizeof(effort::EffortWeights::Head);

  std::array<float, kSize> all;

  float* row(int input) { return &all[input * effort::kHiddenUnits]; }
  float* second(int head, int input) {
    return &all[effort::kInputs * effort::kHiddenUnits + head * kHeadSize +
                input * effort::kSecondUnits];
  }
  float* bias(int head) { return second(head, effort::kHiddenUnits); }
  float* output(int head) { return second(head, effort::kHiddenUnits + 1); }
};

namespace {

template <int Size>
[[gnu::always_inline]] inline void add_scaled(float* __restrict sums, const float* __restrict terms,
                                              float factor) {
  for (int i = 0; i < Size; ++i) sums[i] += factor * terms[i];
}

}  // namespace

EffortLearner::EffortLearner(Random& random)
    : random_(random),
      weights_(std::make_unique<Floats>()),
      gradient_(std::make_unique<Floats>()),
      mean_(std::make_unique<Floats>()),
      square_(std::make_unique<Floats>()) {
  for (float& weight : weights_->all) weight = static_cast<float>(random.fraction() - 0.5) / 4;
}

EffortLearner::~EffortLearner() = default;

void EffortLearner::remember(const EffortLesson& lesson) {
  constexpr std::size_t kMostLessons = 300'000;
  if (lessons_.size() < kMostLessons) lessons_.emplace_back();
  lessons_[remembered_++ % kMostLessons] = lesson;
}

float EffortLearner::learn(float rate) {
  std::vector<EffortLesson> batch(kBatch);
  for (EffortLesson& lesson : batch) lesson = lessons_[random_.below(lessons_.size())];
  float loss = 0;
  for (const EffortLesson& lesson : batch) loss += add_gradient(lesson);
  apply_gradient(rate);
  return loss / kBatch;
}

float EffortLearner::add_gradient(const EffortLesson& lesson) {
  constexpr int kUnits = effort::kHiddenUnits;
  constexpr int kSeconds = effort::kSecondUnits;
  const effort::Inputs inputs(lesson.position, lesson.tablebase_pieces);
  const effort::Knot knot = effort::Knot::of(lesson.evaluation);
  const float past = static_cast<float>(knot.past) / effort::Knot::kOne;
  const int head = lesson.head;

  alignas(64) std::array<float, kUnits> hidden{};
  add_scaled<kUnits>(hidden.data(), weights_->row(knot.input), 1 - past);
  add_scaled<kUnits>(hidden.data(), weights_->row(knot.input + 1), past);
  for (const int input : inputs) add_scaled<kUnits>(hidden.data(), weights_->row(input), 1);
  std::array<int, kUnits> active;
  int actives = 0;
  for (int i = 0; i < kUnits; ++i) {
    active[actives] = i;
    actives += static_cast<int>(hidden[i] > 0);
  }
  alignas(64) std::array<float, kSeconds> second{};
  add_scaled<kSeconds>(second.data(), weights_->bias(head), 1);
  for (int n = 0; n < actives; ++n) {
    add_scaled<kSeconds>(second.data(), weights_->second(head, active[n]), hidden[active[n]]);
  }
  const float* const output = weights_->output(head);
  float sum = 0;
  for (int j = 0; j < kSeconds; ++j) {
    second[j] = std::max(second[j], 0.F);
    sum += second[j] * output[j];
  }
  const float number = proof::kGreatestEstimate / 2 + effort::kBitsPerUnit * sum;
  const float miss = number - lesson.number;

  // A bit matters more in a small proof than in one that is out of reach.
  const float error = miss / (16 + std::max(number, 0.F));
  alignas(64) std::array<float, kSeconds> second_slope;
  for (int j = 0; j < kSeconds; ++j) second_slope[j] = second[j] > 0 ? error * output[j] : 0;
  add_scaled<kSeconds>(gradient_->output(head), second.data(), error);
  add_scaled<kSeconds>(gradient_->bias(head), second_slope.data(), 1);
  alignas(64) std::array<float, kUnits> slope{};
  for (int n = 0; n < actives; ++n) {
    const int i = active[n];
    const float* const weights = weights_->second(head, i);
    for (int j = 0; j < kSeconds; ++j) slope[i] += second_slope[j] * weights[j];
    add_scaled<kSeconds>(gradient_->second(head, i), second_slope.data(), hidden[i]);
  }
  add_scaled<kUnits>(gradient_->row(knot.input), slope.data(), 1 - past);
  add_scaled<kUnits>(gradient_->row(knot.input + 1), slope.data(), past);
  for (const int input : inputs) add_scaled<kUnits>(gradient_->row(input), slope.data(), 1);
  return miss * miss;
}

void EffortLearner::apply_gradient(float rate) {
  constexpr float kLargest = float{INT8_MAX} / effort::kWeightOne;
  float* __restrict const weights = weights_->all.data();
  float* __restrict const gradient = gradient_->all.data();
  float* __restrict const mean = mean_->all.data();
  float* __restrict const square = square_->all.data();
  for (int i = 0; i < Floats::kSize; ++i) {
    // The small terms keep the averages of an unused weight from becoming denormal, which is slow.
    mean[i] = 0.9F * mean[i] + 0.1F * (gradient[i] + 1e-12F);
    square[i] = 0.995F * square[i] + 0.005F * (gradient[i] * gradient[i] + 1e-5F);
    weights[i] =
        std::clamp(weights[i] - rate * mean[i] / std::sqrt(square[i]), -kLargest, kLargest);
    gradient[i] = 0;
  }
}

void EffortLearner::round_into(effort::EffortWeights& weights) const {
  std::vector<std::int8_t> steps(Floats::kSize);
  std::ranges::transform(weights_->all, steps.begin(), [](float weight) {
    return static_cast<std::int8_t>(std::nearbyint(weight * effort::kWeightOne));
  });
  std::memcpy(&weights, steps.data(), sizeof weights);
}

}  // namespace kelso::train
