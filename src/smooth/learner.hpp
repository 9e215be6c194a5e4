#pragma once

#include <memory>

#include "convexreg/function.hpp"
#include "smooth/batch.hpp"
#include "smooth/prior.hpp"

namespace convexreg {

/// When training stops.
struct StoppingRule {
  int steps = 12;
  /// The gain in log likelihood below which a step is the last.
  double gain = 0.2;
  /// While steps gain more than this, there may be a few times as many.
  double largeGain = infinity;
};

/// A function with parameters and a prior on them, fitted by damped Gauss–Newton steps.
class Learner {
 public:
  virtual ~Learner() = default;
  virtual std::unique_ptr<Learner> clone() const = 0;
  /// Empty for a learner that need not be convex.
  virtual std::optional<ConvexFunction> function() const = 0;
  /// The values at a block of points. `jacobian` has a column for each parameter: it gets the
  /// derivatives if `derive` is set, and is scratch space if not.
  virtual Lanes evaluate(const float* parameters, const Block& x, Block& jacobian,
                         bool derive) const = 0;

  virtual bool hasLocalMinima() const { return false; }
  /// Whether its values are the Jacobian times the parameters.
  virtual bool isLinear() const { return false; }

  /// Changes the loss for all later training.
  void aimAt(const Loss& loss);
  struct Trained {
    int steps = 0;
    /// The whole fit at the batch's rows.
    Block fitted;
  };
  /// Minimises the loss plus the prior's penalty, from the present parameters.
  Trained train(const Batch& batch, const StoppingRule& stop, const Progress& progress);
  Block values(const std::vector<Block>& x) const;
  Vector values(const Rows& x) const { return fromLanes(values(toBlocks(x)), x.rows()); }
  /// The whole fit at a batch's rows, covariates included.
  Block fitted(const Batch& batch) const;
  const Loss& loss() const { return loss_; }

  /// After training: one for each covariate.
  const Vector& coefficients() const { return coefficients_; }
  const Vector& coefficientVariances() const { return coefficientVariances_; }

  Index size() const { return parameters_.size(); }
  /// After training: how many parameters the data determined.
  double degreesOfFreedom() const { return degreesOfFreedom_; }
  /// After training: the variance of the fitted values, summed over the rows by their precisions.
  double variance() const { return degreesOfFreedom_ * noise_ / meanCurvature_; }

 protected:
  explicit Learner(const Loss& loss) : loss_(loss) {}

  /// Appends a parameter, and returns its index.
  Index addParameter(double value, Interval limits = {});

  Loss loss_;
  Vector parameters_;
  Box limits_;
  Prior prior_;
  /// The parameters that are logarithms of a softness.
  std::vector<Index> logSoftnesses_;
  /// A penalty on slopes alone would favour sharp corners, which bend as much with smaller slopes.
  /// So it falls with the softness, to this power: 1 is neutral, and 2 favours smooth functions.
  double softening_ = 1;

 private:
  friend class Training;

  Vector coefficients_;
  Vector coefficientVariances_;
  double degreesOfFreedom_ = 0;
  /// The variance of the noise, as the loss sees it. The penalty is this times the prior's energy.
  double noise_ = infinity;
  /// The mean curvature of the loss.
  double meanCurvature_ = 1;
};

}  // namespace convexreg
