#include "qp/projector.hpp"

#include "qp/interior.hpp"
#include "qp/sweeps.hpp"

namespace convexreg::qp {

bool Projector::trySweeps(double tolerance, const Progress& progress) {
  const int most = 100000;
  const int sweeps = sweep(pool_, 0.1 * tolerance, most, progress);
  return true;
}

Outcome Projector::project(double tolerance, const Progress& progress) {
  if (pool_.size() == 0) {
    pool_.point = pool_.target;
    return Outcome::Solved;
  }
  if (strategy_ == Strategy::Sweeps && trySweeps(tolerance, progress)) return Outcome::Solved;
  if (strategy_ == Strategy::Interior) {
    NormalEquations equations(pool_);
    if (followCentralPath(pool_, equations, 1 * tolerance, progress)) return Outcome::Solved;
    strategy_ = Strategy::SparsePivots;
  }
  if (progress.expired()) return Outcome::Stalled;
  if (strategy_ == Strategy::SparsePivots) {
    if (!sparse_) sparse_.emplace(pool_, GramBasis(pool_));
    const Outcome outcome = sparse_->project(tolerance, progress);
    if (outcome == Outcome::Solved || progress.expired()) return outcome;
    sparse_.reset();
    strategy_ = Strategy::DensePivots;
  }
  if (!dense_) dense_.emplace(pool_, OrthogonalBasis(pool_.dimension()));
  return dense_->project(tolerance, progress);
}

void Projector::dropIdleCuts(int patience) {
  const Indices placeOf = pool_.dropIdleCuts(patience);
  if (sparse_) sparse_->follow(placeOf);
  if (dense_) dense_->follow(placeOf);
}

}  // namespace convexreg::qp
