#include "baselines/probes.hpp"

namespace convexreg {
namespace {

double nearest(const Box& domain, Index j, double value) {
  return std::clamp(value, domain.lower[j], domain.upper[j]);
}

/// Written so that a domain as wide as the doubles does not overflow.
double between(const Box& domain, Index j, double share) {
  return nearest(domain, j, (1 - share) * domain.lower[j] + share * domain.upper[j]);
}

/// Reflecting at the walls, unlike clamping, keeps a uniform sample uniform.
double reflect(const Box& domain, Index j, double value) {
  const double inside = nearest(domain, j, value);
  return nearest(domain, j, inside - (value - inside));
}

Vector gaps(const Model& first, const Model& second, const Rows& points) {
  return (first.predict(points) - second.predict(points)).cwiseAbs();
}

/// Hill climbers. Climber k takes the best of the points k, k + count, … that it is offered.
struct Climbers {
  static constexpr Index count = 128;
  RowMatrix points;
  Vector heights = Vector::Constant(count, -1);

  void offer(const Rows& candidates, const Vector& theirHeights) {
    for (Index i = 0; i < candidates.rows(); ++i) {
      if (theirHeights[i] <= heights[i % count]) continue;
      heights[i % count] = theirHeights[i];
      points.row(i % count) = candidates.row(i);
    }
  }
};

}  // namespace

RowMatrix drawProbes(const Rows& rows, const Box& domain, Index count, Random& random) {
  const Index inputs = domain.lower.size();
  const int n = static_cast<int>(rows.rows());
  // Silverman's bandwidth. A difference of two rows has the data's correlations, and twice their
  // variance.
  const double blur = n == 0 ? 0 : 0.5 * std::pow(n, -1.0 / static_cast<double>(inputs + 4));
  RowMatrix probes(count, inputs);
  for (Index i = 0; i < count; ++i) {
    if (n == 0) {
      for (Index j = 0; j < inputs; ++j) probes(i, j) = between(domain, j, random.uniform());
      continue;
    }
    const int row = random.below(n);
    const int from = random.below(n);
    const int to = random.below(n);
    const double step = blur * random.normal();
    for (Index j = 0; j < inputs; ++j) {
      const auto inside = [&](int which) { return nearest(domain, j, rows(which, j)); };
      probes(i, j) = reflect(domain, j, inside(row) + step * (inside(to) - inside(from)));
    }
  }
  return probes;
}

double largestGap(const Model& first, const Model& second, const Rows& starts, Random& random) {
  constexpr Index startsPerClimber = 16;
  constexpr int rounds = 60;
  constexpr double stepRatio = 0.88;
  const Box& domain = first.domain;
  const Index inputs = first.inputs();
  Climbers climbers{.points = RowMatrix(Climbers::count, inputs)};
  RowMatrix trials(startsPerClimber * Climbers::count, inputs);
  // Half of these coordinates lie on a wall, so corners, edges and faces are all tried.
  for (Index i = 0; i < trials.rows(); ++i) {
    for (Index j = 0; j < inputs; ++j)
      trials(i, j) = between(domain, j, 2 * random.uniform() - 0.5);
  }
  climbers.offer(trials, gaps(first, second, trials));
  climbers.offer(starts, gaps(first, second, starts));

  trials.resize(2 * Climbers::count, inputs);
  for (int round = 0; round < rounds; ++round) {
    const double stepSize = std::pow(stepRatio, round);
    for (Index i = 0; i < trials.rows(); ++i) {
      for (Index j = 0; j < inputs; ++j) {
        // Most coordinates stay, so that a climber on a wall can move along it.
        const bool moves = random.below(static_cast<int>(inputs)) < 2;
        const double reach = moves ? stepSize * (domain.upper[j] / 2 - domain.lower[j] / 2) : 0;
        const double moved = climbers.points(i % Climbers::count, j) + reach * random.normal();
        trials(i, j) = nearest(domain, j, moved);
      }
    }
    climbers.offer(trials, gaps(first, second, trials));
  }
  return climbers.heights.maxCoeff();
}

}  // namespace convexreg
