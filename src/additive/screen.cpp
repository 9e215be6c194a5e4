#include "additive/screen.hpp"

#include <algorithm>

#include "additive/tolerances.hpp"

namespace convexreg::additive {

ScreenedDescent::ScreenedDescent(const Design& design, int fold)
    : descent_(design, fold), lastResidual_(descent_.residual()) {
  for (int block = 0; block < design.blocks(); ++block) {
    readings_.push_back({.correlation = descent_.correlate(block)});
  }
}

Indices ScreenedDescent::workingSet(const Penalties& penalties, bool verify) {
  travelled_ += std::sqrt(descent_.meanSquare(descent_.residual() - lastResidual_));
  lastResidual_ = descent_.residual();

  Indices chosen = descent_.solution().blocks;
  Vector excess(descent_.blocks());
  Indices violators;
  for (int block = 0; block < descent_.blocks(); ++block) {
    const Frame& frame = descent_.frame(block);
    Reading& reading = readings_[block];
    const double drift = verify ? travelled_ - reading.travelled : 0;
    if (frame.size() == 0 || reading.correlation.norm() + drift <= penalties.sparsity / 2 ||
        std::ranges::binary_search(chosen, block)) {
      continue;
    }
    excess[block] = penalties.excess(reading.correlation, frame);
    if (drift > 0 && excess[block] + drift > 0) {
      reading.correlation = descent_.correlate(block);
      reading.travelled = travelled_;
      excess[block] = penalties.excess(reading.correlation, frame);
    }
    if (excess[block] > tolerance::violation) violators.push_back(block);
  }
  // Most violators stop violating once the worst are fitted, so the set at most doubles.
  constexpr std::size_t fewestAdmitted = 10;
  const std::size_t most = std::max(fewestAdmitted, chosen.size());
  if (violators.size() > most) {
    std::ranges::sort(violators, [&](int a, int b) { return excess[a] > excess[b]; });
    violators.resize(most);
  }
  chosen.insert(chosen.end(), violators.begin(), violators.end());
  std::ranges::sort(chosen);
  return chosen;
}

void ScreenedDescent::minimise(const Penalties& penalties, StoppingRule rule,
                               const Progress& progress) {
  const int lastSweep = descent_.sweeps() + rule.sweeps;
  Indices blocks = workingSet(penalties, false);
  while (true) {
    // A part of the sweeps at a time, so that a slow descent cannot keep the violators out.
    const int before = descent_.sweeps();
    const int sweeps = std::min(lastSweep - before, rule.sweeps / 4);
    descent_.minimise(blocks, penalties, {rule.tolerance, sweeps, rule.memory}, progress);
    if (descent_.sweeps() >= lastSweep || progress.expired()) return;
    blocks = workingSet(penalties, true);
    if (blocks == descent_.solution().blocks && descent_.sweeps() - before < sweeps) return;
  }
}

double ScreenedDescent::emptyFrom(const Penalties& base, const Penalties& direction) const {
  constexpr int halvings = 60;
  double least = 0;
  for (int block = 0; block < descent_.blocks(); ++block) {
    const Vector& c = readings_[block].correlation;
    const Frame& frame = descent_.frame(block);
    const auto enters = [&](double t) { return base.plus(t, direction).excess(c, frame) > 0; };
    if (c.size() == 0 || !enters(least)) continue;
    double high = c.norm() / direction.inradius(frame.roughness);
    for (int halving = 0; halving < halvings; ++halving) {
      const double middle = (least + high) / 2;
      (enters(middle) ? least : high) = middle;
    }
    least = high;
  }
  return least * (1 + tolerance::units);
}

}  // namespace convexreg::additive
