#pragma once

#include "additive/adaptive/term.hpp"
#include "problem/progress.hpp"

namespace convexreg::additive {

/// Fits a sum of splines, each with its own smoothness and restriction, and leaves out those that
/// the evidence does not support. Vectors over the rows are weighed, and have no linear part.
class Backfit {
 public:
  struct Data {
    const LinearPart& linear;
    Vector y;
    /// How many independent rows there are, and from how many inputs the terms were screened.
    double rows;
    double inputs;
  };

  /// Terms that are included start it off. `noiseVariance` is a first guess, for one row.
  Backfit(Data data, std::vector<SplineTerm> terms, double noiseVariance, const Progress& progress);

  const std::vector<SplineTerm>& terms() const { return terms_; }
  const Vector& residual() const { return residual_; }
  int sweeps() const { return sweeps_; }
  /// The variance of the residual's inner product with a function of norm 1.
  double noise() const { return noise_; }
  /// That a term is needed, before its own evidence.
  double logPriorOdds(const SplineTerm& term) const;
  /// How far each row's fitted value follows its own y.
  Vector leverages() const;

  /// The inner products of the included terms' splines with `rows`: one term per column.
  Matrix correlate(const Vector& rows) const;
  /// The slopes that the included terms' smoothers settle on together, laid out likewise. If
  /// time runs out, it is only a start.
  Matrix smoothJointly(Matrix correlations, const Clock& clock) const;

 private:
  Vector values(const Matrix& slopes) const;
  /// What the joint solution leaves of y.
  Vector jointResidual() const;
  void solveJointly();
  /// Refits each term in turn, and returns the sum of the squared moves.
  double sweep(bool choosing);
  void estimateNoise();
  /// Drops the terms that only seem to be needed, and returns whether there were any.
  bool prune();
  bool isNeeded(SplineTerm& term, const Vector& best);

  Data data_;
  Clock clock_;
  std::vector<SplineTerm> terms_;
  Index widest_ = 0;
  Vector residual_;
  double noise_;
  int sweeps_ = 0;
};

}  // namespace convexreg::additive
