#include "select/exact_learner.hpp"

#include "core/error.hpp"
#include "methods.hpp"

namespace convexreg {

Estimate fitExactLearner(const Problem& problem, Settings settings, const Progress& progress) {
  try {
    return estimate(problem, settings, progress);
  } catch (const Error& error) {
    if (error.code() != ErrorCode::SolverFailed) throw;
  }
  settings.tolerance = 1e-3;
  return estimate(problem, settings, progress);
}

}  // namespace convexreg
