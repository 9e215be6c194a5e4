#pragma once

#include "smooth/learner.hpp"

namespace convexreg {

/// A sum of convex functions of one input each: a line, and soft hinges at fixed knots.
class Splines final : public Learner {
 public:
  /// Places `knots` knots on each input, and up to `spareKnots` more on one that spans decades. The
  /// prior favours a steady curvature.
  Splines(const Problem& problem, int knots, Pooling pooling, int spareKnots = 0);

  std::unique_ptr<Learner> clone() const override { return std::make_unique<Splines>(*this); }
  std::optional<ConvexFunction> function() const override;
  Lanes evaluate(const float* parameters, const Block& x, Block& jacobian,
                 bool derive) const override;
  bool isLinear() const override { return true; }

 private:
  /// width·softplus(side·(x − place)/width). Its parameter is the change of slope.
  struct SoftHinge {
    Index input;
    double place;
    double width;
    double side;
  };

  /// Each hinge's change of slope, cut off where the slope reaches its limit.
  Vector limitedSizes() const;

  Index inputs_;
  Box slopeLimits_;
  /// Then it must be distilled.
  bool homogeneous_;
  std::vector<SoftHinge> hinges_;
};

}  // namespace convexreg
