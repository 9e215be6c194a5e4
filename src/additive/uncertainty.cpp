#include "additive/uncertainty.hpp"

#include "additive/adaptive/adaptive.hpp"
#include "problem/checks.hpp"

namespace convexreg::additive {

Uncertainty simulate(const Rows& x, const Values& y, const Rows& points, const Options& options,
                     int replicates, const Progress& progress) {
  Sample sample(x, y, options, true, progress);
  if (!sample.isFolded() || sample.independentRows() < fewestBandRows) failTooFewBandRows();
  const Progress silent = progress.withListener();
  const Choice choice =
      choosePenalties(sample.design(true, silent), Given::screen(), sample.rows(), silent);
  const AdaptiveFit found(sample, choice.path, silent);
  return {found.model().predict(points),
          sample.unit() * found.simulateErrors(points, replicates, progress)};
}

}  // namespace convexreg::additive
