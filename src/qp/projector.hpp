#pragma once

#include <variant>

#include "qp/gram_basis.hpp"
#include "qp/orthogonal_basis.hpp"
#include "qp/pivoting.hpp"

namespace convexreg::qp {

/// Projects onto a changing pool of cuts by whichever method suits it. It chooses by counting work,
/// never by the clock, so that results are reproducible.
class Projector {
 public:
  /// From the quickest to start to the hardest to defeat. A projector only moves down this list.
  enum class Strategy { Sweeps, Interior, SparsePivots, DensePivots };

  explicit Projector(CutPool& pool, bool careful = false)
      : pool_(pool), strategy_(careful ? Strategy::DensePivots : Strategy::SparsePivots) {}

  /// Until the cuts hold to about `tolerance`.
  Outcome project(double tolerance, const Progress& progress);
  void dropIdleCuts(int patience);
  Strategy strategy() const { return strategy_; }

 private:
  bool trySweeps(double tolerance, const Progress& progress);
  double pivotWork() const;

  CutPool& pool_;
  Strategy strategy_;
  std::optional<Pivoting<GramBasis>> sparse_;
  std::optional<Pivoting<OrthogonalBasis>> dense_;
};

}  // namespace convexreg::qp
