#include "model/minimise.hpp"

#include <algorithm>

#include "base/algebra.hpp"
#include "base/scale.hpp"

// A term of softness s is the maximum of Σ pₖ·planeₖ(u) − s·Σ pₖ log pₖ over shares p that sum
// to 1. So hard and soft terms have the same conditions for a minimum, with a level t for each
// term:
//   planeₖ(u) − s·log pₖ + slackₖ = t,   pₖ·slackₖ = 0,   Σ pₖ·slopeₖ = 0.
// A face of the box is a plane of softness 0 whose level is 0, and whose share is its multiplier.
// A primal-dual interior-point method drives the products pₖ·slackₖ to 0 together.
namespace convexreg {
namespace {

constexpr int mostSteps = 200;
/// How much of the way to the boundary a step may go.
constexpr double boundaryFraction = 0.99;
/// Of the duality gap, relative to the size of the planes' values.
constexpr double gapTolerance = 1e-14;
/// Keeps the Newton system definite along a flat ridge, relative to its diagonal.
constexpr double damping = 1e-14;

/// A term, or the faces of the box, with the variables of its planes.
struct Maximum {
  Planes planes;
  double softness = 0;
  bool isBox = false;
  double level = 0;
  std::vector<double> shares{};
  std::vector<double> slacks{};
  /// Newton's step changes share k by gains[k]·(slopeₖ·Δu − Δlevel) + drifts[k].
  std::vector<double> gains{};
  std::vector<double> drifts{};
  std::vector<double> shareSteps{};
  std::vector<double> slackSteps{};
  double levelStep = 0;

  double rise(Index k, const Vector& u) const {
    double sum = 0;
    for (Index j = 0; j < u.size(); ++j) sum += planes.slopes(k, j) * u[j];
    return sum;
  }
  double height(Index k, const Vector& u) const { return planes.intercepts[k] + rise(k, u); }
  /// By how much plane k's equation fails, without its slack.
  double excess(Index k, const Vector& u) const {
    return height(k, u) - (softness > 0 ? softness * std::log(shares[k]) : 0) - level;
  }
};

class BoxMinimiser {
 public:
  /// The terms' values vary by about 1 on the box, whose sides have length 1.
  BoxMinimiser(std::vector<Maximum> terms, const Vector& lower)
      : maxima_(std::move(terms)), u_(lower) {
    const Index inputs = lower.size();
    Planes faces{RowMatrix::Zero(2 * inputs, inputs), Vector(2 * inputs)};
    for (Index j = 0; j < inputs; ++j) {
      u_[j] += 0.5;
      faces.slopes(2 * j, j) = -1;
      faces.intercepts[2 * j] = lower[j];
      faces.slopes(2 * j + 1, j) = 1;
      faces.intercepts[2 * j + 1] = -lower[j] - 1;
    }
    maxima_.push_back({.planes = std::move(faces), .isBox = true});
    for (Maximum& maximum : maxima_) start(maximum);
  }

  Vector minimise() {
    // After a short step the point is off the path, and needs centring more than progress.
    double length = 0.5;
    for (int step = 0; step < mostSteps; ++step) {
      const auto [gap, size] = gapAndSize();
      if (gap <= gapTolerance * size && length > 0.5) break;
      const double centring = std::max(0.02, (1 - length) * (1 - length));
      const double target = std::max(centring * gap, 0.1 * gapTolerance * size) / planeCount_;
      const std::optional<Vector> direction = newtonDirection(target);
      if (!direction) break;
      length = 1;
      for (Maximum& maximum : maxima_) length = std::min(length, plan(maximum, *direction, target));
      advance(*direction, length);
    }
    return u_;
  }

 private:
  void start(Maximum& maximum) {
    const Index count = maximum.planes.size();
    planeCount_ += static_cast<double>(count);
    maximum.shares.assign(count, maximum.isBox ? 1 : 1 / static_cast<double>(count));
    maximum.slacks = maximum.gains = maximum.drifts = maximum.shareSteps = maximum.slackSteps =
        maximum.shares;
    double top = -infinity;
    for (Index k = 0; k < count; ++k) top = std::max(top, maximum.excess(k, u_));
    if (!maximum.isBox) maximum.level = top + 1;
    for (Index k = 0; k < count; ++k) maximum.slacks[k] = -maximum.excess(k, u_);
  }

  std::pair<double, double> gapAndSize() const {
    double gap = 0;
    double size = gapTolerance;
    for (const Maximum& maximum : maxima_) {
      for (Index k = 0; k < maximum.planes.size(); ++k) {
        gap += maximum.shares[k] * maximum.slacks[k];
        double parts = std::abs(maximum.planes.intercepts[k]) + maximum.softness;
        for (Index j = 0; j < u_.size(); ++j)
          parts += std::abs(maximum.planes.slopes(k, j) * u_[j]);
        size += maximum.shares[k] * parts;
      }
    }
    return {gap, size};
  }

  /// Eliminates a maximum's own variables from Newton's equations, hessian·Δu = descent.
  void eliminate(Maximum& maximum, double target, Matrix& hessian, Vector& descent) const {
    const Index inputs = u_.size();
    std::vector<double> centre(inputs);
    double total = 0;
    for (Index k = 0; k < maximum.planes.size(); ++k) {
      const double gain = maximum.shares[k] / (maximum.softness + maximum.slacks[k]);
      maximum.gains[k] = gain;
      maximum.drifts[k] = gain * (maximum.excess(k, u_) + target / maximum.shares[k]);
      total += gain;
      if (maximum.isBox) continue;
      for (Index j = 0; j < inputs; ++j) centre[j] += gain * maximum.planes.slopes(k, j);
    }
    for (Index j = 0; j < inputs; ++j) {
      centre[j] /= total;
      descent[j] -= centre[j];
    }
    std::vector<double> slope(inputs);
    for (Index k = 0; k < maximum.planes.size(); ++k) {
      for (Index j = 0; j < inputs; ++j) slope[j] = maximum.planes.slopes(k, j) - centre[j];
      for (Index j = 0; j < inputs; ++j) {
        if (slope[j] == 0) continue;
        descent[j] -= (maximum.shares[k] + maximum.drifts[k]) * slope[j];
        const double factor = maximum.gains[k] * slope[j];
        for (Index i = j; i < inputs; ++i) hessian(i, j) += factor * slope[i];
      }
    }
  }

  std::optional<Vector> newtonDirection(double target) {
    Matrix hessian = Matrix::Zero(u_.size(), u_.size());
    Vector descent = Vector::Zero(u_.size());
    for (Maximum& maximum : maxima_) eliminate(maximum, target, hessian, descent);
    double added = damping;
    while (added < 1) {
      for (Index j = 0; j < u_.size(); ++j) hessian(j, j) *= 1 + added;
      std::optional<Vector> direction = solvePositiveDefinite(hessian, descent);
      if (direction && std::isfinite(direction->sum())) return direction;
      added *= 100;
    }
    return std::nullopt;
  }

  /// Finds the steps of a maximum's own variables. Returns how much of them keeps those positive.
  static double plan(Maximum& maximum, const Vector& direction, double target) {
    double surplus = -1;
    double total = 0;
    for (Index k = 0; k < maximum.planes.size(); ++k) {
      maximum.shareSteps[k] = maximum.gains[k] * maximum.rise(k, direction) + maximum.drifts[k];
      surplus += maximum.shares[k] + maximum.shareSteps[k];
      total += maximum.gains[k];
    }
    maximum.levelStep = maximum.isBox ? 0 : surplus / total;
    double steepest = boundaryFraction;
    for (Index k = 0; k < maximum.planes.size(); ++k) {
      maximum.shareSteps[k] -= maximum.gains[k] * maximum.levelStep;
      const double growth = maximum.shareSteps[k] / maximum.shares[k];
      maximum.slackSteps[k] = target / maximum.shares[k] - maximum.slacks[k] * (1 + growth);
      steepest = std::max({steepest, -growth, -maximum.slackSteps[k] / maximum.slacks[k]});
    }
    return boundaryFraction / steepest;
  }

  void advance(const Vector& direction, double length) {
    for (Index j = 0; j < u_.size(); ++j) u_[j] += length * direction[j];
    for (Maximum& maximum : maxima_) {
      maximum.level += length * maximum.levelStep;
      for (Index k = 0; k < maximum.planes.size(); ++k) {
        maximum.shares[k] += length * maximum.shareSteps[k];
        maximum.slacks[k] += length * maximum.slackSteps[k];
      }
    }
  }

  std::vector<Maximum> maxima_;
  Vector u_;
  double planeCount_ = 0;
};

/// A term as a function of u, where input moving[j] is its origin plus u[j] widths of the box.
Maximum maximumOf(const Term& term, const Box& box, const Vector& origin, const Indices& moving) {
  const Planes& planes = term.planes;
  Maximum maximum{.planes = planes, .softness = term.softness};
  for (Index k = 0; k < planes.size(); ++k)
    maximum.planes.intercepts[k] = maximum.height(k, origin);
  const double top = maximum.planes.intercepts.maxCoeff();
  maximum.planes.slopes.resize(planes.size(), std::ssize(moving));
  for (Index k = 0; k < planes.size(); ++k) {
    maximum.planes.intercepts[k] -= top;
    for (Index j = 0; const int input : moving) {
      maximum.planes.slopes(k, j++) =
          planes.slopes(k, input) * (box.upper[input] - box.lower[input]);
    }
  }
  return maximum;
}

}  // namespace

Vector minimiseOnBox(const std::vector<Term>& terms, const Box& box, const Vector& near) {
  Vector point = near;
  Indices moving;
  for (int j = 0; j < near.size(); ++j) {
    point[j] = std::clamp(near[j], box.lower[j], box.upper[j]);
    if (box.lower[j] < box.upper[j]) moving.push_back(j);
  }
  if (moving.empty()) return point;

  std::vector<Maximum> maxima;
  double unit = 0;
  for (const Term& term : terms) {
    maxima.push_back(maximumOf(term, box, point, moving));
    const RowMatrix& slopes = maxima.back().planes.slopes;
    for (Index k = 0; k < slopes.size(); ++k) unit = std::max(unit, std::abs(slopes.data()[k]));
  }
  if (unit == 0) return point;
  if (!std::isfinite(unit)) failOutOfRange();
  for (Maximum& maximum : maxima) {
    maximum.planes.slopes /= unit;
    maximum.planes.intercepts /= unit;
    maximum.softness /= unit;
  }

  Vector lower(std::ssize(moving));
  for (Index j = 0; const int input : moving) {
    lower[j++] = (box.lower[input] - point[input]) / (box.upper[input] - box.lower[input]);
  }
  const Vector u = BoxMinimiser(std::move(maxima), lower).minimise();
  for (Index j = 0; const int input : moving) {
    const double moved = point[input] + u[j++] * (box.upper[input] - box.lower[input]);
    point[input] = std::clamp(moved, box.lower[input], box.upper[input]);
  }
  return point;
}

}  // namespace convexreg
