#include "exact/univariate/line_solver.hpp"

#include <algorithm>

#include "base/algebra.hpp"
#include "exact/univariate/duals.hpp"

namespace convexreg::exact::univariate {
namespace {

/// Slopes this near are the same, and one this near 0 has no sign.
constexpr double sameSlope = 1e-10;
constexpr int mostCostUpdates = 20;
constexpr int mostCoefficientSteps = 30;

Sites sitesOf(const Program& program) {
  const Problem& problem = program.problem;
  Sites sites{.position = Vector(program.cells()),
              .slopeCost = problem.ridge[0] * program.ridgeTerms};
  for (Index i = problem.rows() - 1; i >= 0; --i)
    sites.position[program.cellOf[i]] = problem.x(i, 0);
  sites.slopeCost[sites.size() - 1] = 0;
  return sites;
}

class LineSolver final : public Solver {
 public:
  LineSolver(const Program& program, const Progress& progress)
      : program_(program),
        progress_(progress),
        sites_(sitesOf(program)),
        knots_(sites_, program.problem.bounds),
        coefficients_(Vector::Zero(program.problem.covariates.cols())) {}

  void solve(const Squares& squares, double accuracy, Hold /*hold*/) override {
    accuracy_ = accuracy;
    sites_.weight = sumBySite(squares.weights);
    if (coefficients_.size() == 0) return fit(squares.weights, squares.targets);
    // The least squares are convex in the coefficients, and quadratic while the knots stay.
    Vector descent = fitAt(squares, coefficients_);
    for (int steps = 0; steps < mostCoefficientSteps && !progress_.expired(); ++steps) {
      const Vector step = solvePositiveDefinite(hessian(squares), descent).value_or(0 * descent);
      descent = searchAlong(squares, step, descent.dot(step));
      if (step.cwiseAbs().maxCoeff() <= accuracy) return;
    }
  }

  Vector values() const override { return knots_.siteValues()(program_.cellOf); }
  Vector coefficients() const override { return coefficients_; }

  /// At a knot, the slope of least norm between its two pieces'.
  Planes cellPlanes() const override {
    const Planes pieces = knots_.planes();
    const Box& limits = program_.problem.bounds.slope;
    const double gentlest = std::clamp(0.0, limits.lower[0], limits.upper[0]);
    const Indices planeOf = knots_.planeOfSite();
    Planes planes = pieces.subset(planeOf);
    for (int k = 0; k < knots_.knotCount(); ++k) {
      const int site = knots_.siteOf(k);
      const double margin = sameSlope * (1 + std::abs(gentlest));
      if (k > 0 && pieces.slopes(k - 1, 0) > gentlest - margin) {
        planes.slopes(site, 0) = pieces.slopes(k - 1, 0);
        planes.intercepts[site] = pieces.intercepts[k - 1];
      } else if (k == pieces.size() || pieces.slopes(k, 0) > gentlest + margin) {
        planes.slopes(site, 0) = gentlest;
        planes.intercepts[site] = knots_.spline().values[k] - gentlest * sites_.position[site];
      }
    }
    return planes;
  }

  Solution solution(const Squares& squares) const override {
    const Vector fitted = withCovariates(values(), squares.covariates, coefficients_, {});
    Vector prices = 2 * squares.weights.cwiseProduct(squares.targets - fitted);
    Vector sitePrices = sumBySite(prices);
    const Vector before = sitePrices;
    Indices rowOfSite(sites_.size());
    for (int i = 0; i < prices.size(); ++i) rowOfSite[program_.cellOf[i]] = i;
    Duals duals = dualsOf(sites_, knots_, rowOfSite, sitePrices);
    const Vector change = (sitePrices - before).cwiseQuotient(sites_.weight);
    duals.prices = prices + squares.weights.cwiseProduct(change(program_.cellOf));
    return {.planes = knots_.planes(),
            .cellPlanes = cellPlanes(),
            .coefficients = coefficients_,
            .duals = std::move(duals),
            .run = {.rounds = rounds_, .constraints = constraintCount(), .solver = "knots"}};
  }

 private:
  int constraintCount() const { return sites_.size() - knots_.knotCount(); }

  Vector sumBySite(const Vector& values) const {
    if (values.size() == sites_.size()) return values;
    Vector sums = Vector::Zero(sites_.size());
    for (Index i = 0; i < values.size(); ++i) sums[program_.cellOf[i]] += values[i];
    return sums;
  }

  Vector meanBySite(const Vector& weights, const Vector& values) const {
    if (values.size() == sites_.size()) return values;
    return sumBySite(weights.cwiseProduct(values)).cwiseQuotient(sites_.weight);
  }

  void fit(const Vector& weights, const Vector& targets) {
    sites_.target = meanBySite(weights, targets);
    int updates = 0;
    do {
      knots_.solve(accuracy_, progress_, [&] { report(); });
    } while (++updates < mostCostUpdates && updateSlopeCosts());
  }

  /// A gap's slope is the least-norm slope of the rows at its higher end, and so has their cost.
  /// Returns whether any changed.
  bool updateSlopeCosts() {
    const double ridge = program_.problem.ridge[0];
    if (ridge == 0) return false;
    const Planes planes = knots_.planes();
    const Indices planeOf = knots_.planeOfSite();
    bool changed = false;
    for (int i = 0; i + 1 < sites_.size(); ++i) {
      const double slope = planes.slopes(planeOf[i], 0);
      const double cost = ridge * program_.ridgeTerms[slope > 0 ? i + 1 : i];
      if (cost == sites_.slopeCost[i] || std::abs(slope) < sameSlope) continue;
      sites_.slopeCost[i] = cost;
      changed = true;
    }
    return changed;
  }

  /// Returns half of how fast the squares fall with each coefficient.
  Vector fitAt(const Squares& squares, const Vector& coefficients) {
    coefficients_ = coefficients;
    const Vector rest = withCovariates(squares.targets, squares.covariates, -coefficients_, {});
    fit(squares.weights, rest);
    const Vector forces = squares.weights.cwiseProduct(rest - values());
    return squares.covariates.transpose().lazyProduct(forces) +
           squares.anchorWeight * (squares.anchor - coefficients_);
  }

  /// Half of the second derivatives, on the present knots.
  Matrix hessian(const Squares& squares) const {
    Matrix result(coefficients_.size(), coefficients_.size());
    for (Index c = 0; c < result.cols(); ++c) {
      const Vector covariate = squares.covariates.col(c);
      const Vector explained = knots_.responseTo(meanBySite(squares.weights, covariate));
      const Vector forces = squares.weights.cwiseProduct(covariate - explained(program_.cellOf));
      result.col(c) = squares.covariates.transpose().lazyProduct(forces);
      result(c, c) += squares.anchorWeight;
    }
    return result;
  }

  /// Takes `step`, or less where that would end far past the minimum. `rate` is the descent along
  /// it.
  Vector searchAlong(const Squares& squares, const Vector& step, double rate) {
    const Vector start = coefficients_;
    double length = 1;
    for (int tries = 1;; ++tries) {
      Vector descent = fitAt(squares, start + length * step);
      const double ratio = descent.dot(step) / rate;
      if (!(ratio < -0.5) || tries == mostCoefficientSteps) return descent;
      length *= std::max(0.1, 1 / (1 - ratio));
    }
  }

  void report() {
    ++rounds_;
    if (!progress_.listening()) return;
    Step step{.phase = "round",
              .step = rounds_,
              .violation = 0,
              .constraints = constraintCount(),
              .planeCount = knots_.knotCount() - 1};
    if (progress_.tracing()) {
      step.trace = {.planes = knots_.planes(), .cellOf = program_.cellOf};
      const Indices planeOf = knots_.planeOfSite();
      for (int& cell : step.trace->cellOf) cell = planeOf[cell];
    }
    progress_.report(std::move(step));
  }

  const Program& program_;
  const Progress& progress_;
  Sites sites_;
  KnotSolver knots_;
  Vector coefficients_;
  double accuracy_ = 0;
  int rounds_ = 0;
};

}  // namespace

std::unique_ptr<Solver> makeSolver(const Program& program, const Progress& progress) {
  return std::make_unique<LineSolver>(program, progress);
}

}  // namespace convexreg::exact::univariate
