#include "additive/refit.hpp"

namespace convexreg::additive {

Candidate candidateOf(const std::vector<const Descent*>& descents) {
  const Index folds = std::ssize(descents) - 1;
  Candidate candidate{.solution = descents.back()->solution(), .errors = Vector(folds)};
  int inputs = 0;
  for (Index fold = 0; fold < folds; ++fold) {
    candidate.errors[fold] = descents[fold]->heldOutError();
    inputs += descents[fold]->solution().size();
  }
  candidate.complexity = candidate.solution.size() + inputs / static_cast<double>(folds);
  return candidate;
}

Refitter::Refitter(const Design& design, std::optional<double> smoothness, double leastGain)
    : tuned_(!smoothness), smoothness_(smoothness.value_or(infinity)), leastGain_(leastGain) {
  for (int fold = 0; fold <= design.folds(); ++fold) descents_.emplace_back(design, fold);
}

double Refitter::tryOnFolds(double smoothness, const Progress& progress) {
  double error = 0;
  for (std::size_t fold = 0; fold + 1 < descents_.size(); ++fold) {
    descents_[fold].minimise(supports_[fold], {.smoothness = smoothness}, foldRule, progress);
    error += descents_[fold].heldOutError();
  }
  return error;
}

/// Walks downhill from the last best value, which one more input seldom moves far.
void Refitter::tuneSmoothness(double penalised, const Progress& progress) {
  constexpr double ratio = 2;
  constexpr int mostSteps = 30;
  // Above the path's own value the newest inputs may stay at 0, where the error is flat.
  smoothness_ = std::min(smoothness_, penalised);
  double error = tryOnFolds(smoothness_, progress);
  for (const double factor : {1 / ratio, ratio}) {
    int steps = 0;
    for (; steps < mostSteps && !progress.expired(); ++steps) {
      std::vector<Descent> before = descents_;
      const double next = tryOnFolds(factor * smoothness_, progress);
      if (next >= (1 - leastGain_) * error) {
        descents_ = std::move(before);
        break;
      }
      error = next;
      smoothness_ *= factor;
    }
    if (steps > 0) return;
  }
}

void Refitter::refit(const std::vector<Indices>& supports, Stop& stop, const Progress& progress) {
  if (supports != supports_) {
    supports_ = supports;
    if (tuned_) {
      tuneSmoothness(stop.penalties.smoothness, progress);
    } else {
      tryOnFolds(smoothness_, progress);
    }
    descents_.back().minimise(supports.back(), {.smoothness = smoothness_}, foldRule, progress);
    std::vector<const Descent*> all;
    all.reserve(descents_.size());
    for (const Descent& descent : descents_) all.push_back(&descent);
    last_ = candidateOf(all);
    if (last_.errors.sum() < bestError_) {
      bestError_ = last_.errors.sum();
      bestComplexity_ = last_.complexity;
    }
  }
  stop.refitted = last_;
  stop.refitSmoothness = smoothness_;
}

}  // namespace convexreg::additive
