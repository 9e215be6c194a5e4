#pragma once

#include <deque>
#include <functional>
#include <string>

#include "ensemble/fitted_noise.hpp"
#include "problem/folds.hpp"
#include "smooth/frame.hpp"
#include "smooth/soft_maxima.hpp"

namespace convexreg {

/// A learner or an exact method, with its predictions for rows that it has not seen.
struct Candidate {
  std::string name;
  /// One learner per fold, or else the exact method and the limits on its slopes.
  std::vector<std::shared_ptr<const Learner>> learners{};
  std::optional<Settings> exact{};
  Box exactSlopes{};
  /// Whether it must be copied by a convex function before it can be part of the model.
  bool needsDistilling = false;
  /// The whole fit at the scored rows, `offset` included.
  Vector heldOut{};
  /// For each fold, its learner's whole fit at the rows that it was trained on.
  std::vector<Block> fitted{};
  /// How many spreads of the noise put those rows on the right sides of an expectile or quantile.
  double offset = 0;
  double error = infinity;
  /// How many parameters the data determined.
  double degreesOfFreedom = 0;
  /// The error on the rows that it was trained on.
  double trainingError = 0;

  /// The mean of the folds' learners at some points.
  Vector meanValues(const Rows& points) const;
};

/// A fold's learner, of a candidate that is a plane or was grown from one.
inline const SoftMaxima& softMaximaOf(const Candidate& candidate, int fold) {
  return static_cast<const SoftMaxima&>(*candidate.learners[fold]);
}

/// Trains learners on the same folds of a frame's rounded rows, and scores them on those held out.
class Candidates {
 public:
  Candidates(Problem problem, FittedNoise noise, std::uint64_t seed, const Progress& progress);

  /// Whether the rows are enough to tell learners apart. If not, nothing may be evaluated.
  bool isPossible() const { return !folds_.empty(); }

  using Start = std::function<std::unique_ptr<Learner>(int fold, const Batch& batch)>;
  const Candidate& evaluate(std::string name, const Start& start);
  /// Gives up if the first fold shows that it is far behind.
  void evaluateExact(std::string name, const Settings& settings, const Box& slopes);
  /// Grows sums of soft maxima from a plane while their held-out error falls, and returns the best
  /// size. `share` scales the work that it may take.
  const Candidate& growByValidation(const Candidate& plane, const std::string& name,
                                    GrowthRule growth, double share = 1);
  /// Each changes what later candidates are trained for, and scores the earlier ones anew.
  void setNoise(FittedNoise noise);
  void setLoss(const Loss& loss);
  /// Trains a candidate on from where it is, as after a change of noise.
  void retrain(const Candidate& candidate);

  /// The mean loss of predictions for the scored rows, in units of the noise. No row decides it.
  double errorOf(const Vector& heldOut) const { return errorOn(*scored_, heldOut); }
  /// The shift of least loss, as a multiple of `direction`, as far as the bounds allow one.
  double offsetOf(const Vector& heldOut, const Vector& direction) const;
  const Candidate& best() const;
  /// Among the learners that need no distilling.
  const Candidate& bestConvex() const;
  /// The `count` best, in order.
  std::vector<const Candidate*> leading(Index count) const;
  /// Roughly what one more parameter adds to the held-out error, by fitting noise.
  double errorPerParameter() const;
  /// The most parameters that a learner can afford, and make use of.
  Index mostParameters() const;

  /// Spent on training so far. It stands in for time, on which results must not depend.
  double work() const { return work_; }

  const Problem& problem() const { return problem_; }
  const FittedNoise& noise() const { return noise_; }
  /// The held-out rows, fold after fold. On large data some rows are never held out.
  const Batch& scored() const { return *scored_; }
  /// Their numbers in the problem.
  const Indices& scoredRows() const { return scoredRows_; }
  const std::deque<Candidate>& all() const { return all_; }

 private:
  void makeBatches();
  double errorOn(const Batch& batch, const Vector& fitted) const;
  void setHeldOut(Candidate& candidate, int fold, Vector f, const Vector& coefficients) const;
  Candidate trained(std::string name, const Start& start);
  void score(Candidate& candidate) const;

  Problem problem_;
  FittedNoise noise_;
  Progress progress_;
  Random random_;
  std::vector<Fold> folds_;
  std::vector<Batch> training_;
  std::vector<Problem> heldOut_;
  Indices scoredRows_;
  std::optional<Batch> scored_;
  std::deque<Candidate> all_;
  double work_ = 0;
};

/// The rows as an exact method should see them: with the noise in their weights.
Problem forExactMethod(Problem rows, const Vector& spreads, const Box& slopes);

}  // namespace convexreg
