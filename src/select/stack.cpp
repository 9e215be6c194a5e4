#include "select/stack.hpp"

namespace convexreg {

Vector stackingWeights(const Contest& contest, const std::vector<const Entry*>& entries) {
  // Forward selection with replacement (Caruana et al. 2004). It suits any loss, and leaves most
  // weights at 0.
  constexpr int votes = 20;
  Vector weights = Vector::Zero(std::ssize(entries));
  Vector sum = Vector::Zero(contest.scored().rows());
  for (int vote = 1; vote <= votes; ++vote) {
    Index best = 0;
    double least = infinity;
    for (Index k = 0; k < weights.size(); ++k) {
      const double error = contest.errorOf((sum + entries[k]->heldOut) / vote);
      if (error < least * (1 - 1e-9)) {
        least = error;
        best = k;
      }
    }
    sum += entries[best]->heldOut;
    weights[best] += 1;
  }
  return weights / votes;
}

}  // namespace convexreg
