#pragma once

#include <algorithm>

#include "exact/cutting/separator.hpp"
#include "exact/solver.hpp"

namespace convexreg::exact {

/// How hard each round of the cutting-plane loop works, and when the loop gives up.
class Schedule {
 public:
  /// Starts a solve. Its first projection is no finer than the last violations called for.
  void aimAt(double tolerance, Hold hold) {
    tolerance_ = tolerance;
    hold_ = hold;
    accuracy_ = std::max(accuracy_, finest());
    best_ = infinity;
    stalls_ = 0;
  }

  /// How well the pool's own cuts should hold.
  double accuracy() const { return accuracy_; }
  /// What a plane may exceed a row by, without turning.
  double allowance() const { return shallowShare * std::min(tolerance_, loose); }
  /// A shallower cut may be one that the pool has already.
  double leastDepth() const { return std::max(shallowest(), accuracy_); }
  /// Beyond this depth, a conflict among neighbours hides deeper ones among far rows. That keeps
  /// the factor sparse, but in a round that may be the last, it must hide none that counts.
  double leastLocalDepth() const {
    const double depth = std::max(leastDepth(), std::min(tolerance_, loose));
    return hold_ == Hold::Everywhere && accuracy_ <= tolerance_ ? depth : localShare * depth;
  }
  /// Dropped cuts can come back for ever, so they are kept longer when nothing improves.
  int idleRounds() const {
    return (accuracy_ > rough ? 1 : usualIdleRounds) + std::max(0, stalls_ - usualStalls);
  }
  bool exhausted() const { return stalls_ >= mostStalls; }

  bool isMetBy(const CutDepths& found) const {
    return found.worst <= tolerance_ && accuracy_ <= shallowest();
  }
  /// Whether a solve may end with these cuts left to the next.
  bool isMetOnAverageBy(const CutDepths& found) const {
    return hold_ == Hold::OnAverage && found.mean <= meanPerTolerance * tolerance_ &&
           refinement * accuracy_ <= tolerance_;
  }

  void advance(double violation) {
    const double error = std::max(violation, accuracy_);
    stalls_ = error < recordShare * best_ ? 0 : stalls_ + 1;
    if (stalls_ == 0) best_ = error;
    const double aim = violation > tolerance_
                           ? accuracyPerViolation * std::min(violation, largestViolation)
                           : refinement * accuracy_;
    accuracy_ = std::max(finest(), aim);
  }

  /// A projection fell short, which is slow to find out.
  void setBack() { stalls_ += mostStalls / 4; }

 private:
  double finest() const { return finestShare * tolerance_; }
  double shallowest() const { return shallowShare * tolerance_; }

  static constexpr double finestShare = 0.1;
  /// Cuts that are nearly violated are added too, or each round would find a few more.
  static constexpr double shallowShare = 0.2;
  static constexpr double localShare = 0.01;
  static constexpr double meanPerTolerance = 3;
  /// Early cuts are soon replaced, so solving them exactly is wasted work.
  static constexpr double accuracyPerViolation = 0.02;
  /// A violation far beyond the spread of y comes from one steep plane, and says nothing of the
  /// rest.
  static constexpr double largestViolation = 2;
  /// The accuracy's step after a round without cuts.
  static constexpr double refinement = 0.01;
  /// Above this tolerance, a finer solve or the certificate follows.
  static constexpr double loose = 1e-8;
  /// Above this accuracy, a cut that falls idle is seldom needed again.
  static constexpr double rough = 1e-3;
  static constexpr int usualIdleRounds = 2;
  /// A round stalls unless it lowers the least error so far to this share.
  static constexpr double recordShare = 0.9;
  static constexpr int usualStalls = 10;
  static constexpr int mostStalls = 100;

  double tolerance_ = 0;
  Hold hold_ = Hold::Everywhere;
  double accuracy_ = 0;
  double best_ = infinity;
  int stalls_ = 0;
};

}  // namespace convexreg::exact
