#pragma once

#include <string_view>

#include "qp/elimination.hpp"
#include "qp/gram_basis.hpp"
#include "qp/pivoting.hpp"
#include "qp/qr_basis.hpp"

namespace convexreg::qp {

/// Projects onto a changing pool of cuts. It sweeps while that is cheaper than a direct method, and
/// then takes the interior-point method or the active set, whichever promises less work. It counts
/// work and never reads the clock, so its results are reproducible.
class Projector {
 public:
  explicit Projector(CutPool& pool) : pool_(pool) {}

  /// Until the cuts hold to about `accuracy`. Where a method falls short, a more accurate one takes
  /// over. Only the most accurate, the active set on a QR factor, can find the cuts infeasible.
  Outcome project(double accuracy, const Clock& clock);
  void dropIdleCuts(int patience);
  /// Call this after the pool was refilled. The next projection starts from its duals.
  void forgetFactors();
  /// Keeps to the most accurate method from now on. False if that changes nothing.
  bool escalate();
  /// Among "sweeps", "interior", "gram" and "qr", in the order of their first use.
  const std::vector<std::string_view>& methodsUsed() const { return methodsUsed_; }

 private:
  /// Poor cuts are too much for a Gram factor, and the worst for all but a QR factor.
  enum class Conditioning { Good, Poor, Worst };

  Outcome chooseAndProject(double accuracy, const Clock& clock);
  /// Sweeps until done, or until `budget` is spent. Does not start if it expects not to finish.
  bool sweepWithin(double budget, double accuracy, const Clock& clock);
  Outcome pivot(double accuracy, const Clock& clock);
  Outcome pivotOnQr(double accuracy, const Clock& clock);
  /// In the last order, if a new one is unlikely to repay its search.
  Elimination eliminate();
  bool qrFits() const;
  double pivotingCost() const;
  double orderingCost() const;
  double interiorCost() const;
  void note(std::string_view method);

  CutPool& pool_;
  Conditioning conditioning_ = Conditioning::Good;
  std::vector<std::string_view> methodsUsed_;
  /// As last seen.
  double sweepsNeeded_ = 0;
  double factorWork_ = 0;
  /// The last order of elimination that was searched for, and its work then.
  Indices placeOf_;
  double orderedWork_ = infinity;
  /// Once pivoting has begun, its factor makes it the cheapest to go on with.
  std::optional<Pivoting<GramBasis>> gram_;
  std::optional<Pivoting<QrBasis>> qr_;
};

}  // namespace convexreg::qp
