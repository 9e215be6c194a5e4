#pragma once

#include "smooth/learner.hpp"

namespace convexreg {

/// A polynomial of degree 2. As a function it loses any negative curvature, and grows linearly
/// some way beyond the data.
class Quadratic final : public Learner {
 public:
  /// A shared prior favours equal curvature in all directions.
  Quadratic(const Problem& problem, Pooling pooling);

  std::unique_ptr<Learner> clone() const override { return std::make_unique<Quadratic>(*this); }
  std::optional<ConvexFunction> function() const override;
  Lanes evaluate(const float* parameters, const Block& x, Block& jacobian,
                 bool derive) const override;
  bool isLinear() const override { return true; }

 private:
  /// A parabola is not homogeneous and keeps no limit on its slopes, so under those it must be
  /// distilled.
  bool limited_;
  /// Holds the data.
  Box extent_;
  /// The mean of x·xᵀ.
  Matrix moment_;
};

}  // namespace convexreg
