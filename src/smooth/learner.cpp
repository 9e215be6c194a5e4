#include "smooth/learner.hpp"

#include "smooth/training.hpp"

namespace convexreg {

Learner::Trained Learner::train(const Batch& batch, const StoppingRule& stop,
                                const Progress& progress) {
  if (coefficients_.size() == 0) {
    coefficients_ = coefficientVariances_ = Vector::Zero(batch.problem.covariates.cols());
  }
  Training training(*this, batch);
  int steps = 0;
  constexpr int mostExtension = 3;
  while (steps < mostExtension * stop.steps) {
    // The first step only adapts the other parameters to a new one.
    const bool retunes = ++steps % 2 == 0;
    const double gain = training.step(retunes);
    const bool isSettled = steps < stop.steps ? retunes && gain < stop.gain : gain < stop.largeGain;
    if (isSettled || progress.expired()) break;
  }
  return {steps, training.fitted()};
}

void Learner::aimAt(const Loss& loss) {
  loss_ = loss;
  noise_ = infinity;
}

Index Learner::addParameter(double value, Interval limits) {
  const auto append = [](Vector& vector, double last) {
    vector.conservativeResize(vector.size() + 1);
    vector[vector.size() - 1] = last;
  };
  append(parameters_, std::clamp(value, limits.low, limits.high));
  append(limits_.lower, limits.low);
  append(limits_.upper, limits.high);
  return size() - 1;
}

Block Learner::values(const std::vector<Block>& x) const {
  const Eigen::VectorXf single = parameters_.cast<float>();
  Block scratch(laneCount, size());
  Block result(laneCount, x.size());
  for (Index b = 0; b < result.cols(); ++b) {
    result.col(b) = evaluate(single.data(), x[b], scratch, false);
  }
  return result;
}

Block Learner::fitted(const Batch& batch) const {
  Block whole = values(batch.x);
  const Eigen::VectorXf single = coefficients_.cast<float>();
  for (Index b = 0; single.size() > 0 && b < whole.cols(); ++b) {
    const Lanes effect = combine(single.data(), batch.covariates[b], single.size());
    if (loss_.kind == LossKind::Log) {
      whole.col(b) *= exponential(effect.min(mostExponent));
    } else {
      whole.col(b) += effect;
    }
  }
  return whole;
}

}  // namespace convexreg
