#pragma once

#include "additive/adaptive/input.hpp"
#include "additive/adaptive/reweighting.hpp"
#include "additive/search.hpp"

namespace convexreg::additive {

/// The default estimator, on the inputs that a path has screened: a Backfit, which is repeated with
/// other weights if the noise is uneven or has heavy tails. The sample must outlive it.
class AdaptiveFit {
 public:
  AdaptiveFit(const Sample& sample, const std::vector<Stop>& path, const Progress& progress);

  int sweeps() const { return backfit_->sweeps(); }
  Model model() const;
  /// By leaving out one row at a time, to first order, in the sample's units.
  double heldOutError() const;
  /// Draws of the model's error at each of `points`, one per column, in the sample's units. There
  /// are fewer than `count` only if time runs out.
  RowMatrix simulateErrors(const Rows& points, int count, const Progress& progress) const;

 private:
  /// Fills `inputs_` from the path, as far as time allows, and returns their terms.
  std::vector<SplineTerm> firstTerms(const std::vector<Stop>& path, const Clock& clock);
  /// For new weights. Those of the last fit's inputs that it included start as included.
  std::vector<SplineTerm> nextTerms(const Clock& clock);
  /// Sets the weights and targets that the last fit's noise calls for. False if they are as before.
  bool followNoise(const Vector& fitted);
  /// The targets less the last fit, not weighed.
  Vector misses() const { return backfit_->residual().cwiseQuotient(linear_.one()); }
  double standardError(Index covariate) const;

  const Sample& sample_;
  std::vector<InputTerms> inputs_;
  Reweighting reweighting_;
  LinearPart linear_;
  std::optional<Backfit> backfit_;
  Vector leverages_;
};

}  // namespace convexreg::additive
