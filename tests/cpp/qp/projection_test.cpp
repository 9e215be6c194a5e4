#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>

#include "base/random.hpp"
#include "qp/interior.hpp"
#include "qp/projector.hpp"
#include "qp/sweeps.hpp"

using namespace convexreg;
using namespace convexreg::qp;

namespace {

enum class Kind { Plain, Degenerate, IllConditioned };

void addDense(CutPool& pool, const Vector& normal, double bound) {
  std::vector<Nonzero> entries(normal.size());
  for (int j = 0; j < normal.size(); ++j) entries[j] = {j, normal[j]};
  pool.add(entries, bound);
}

/// The Lagrangian at its minimiser, which bounds the optimum for any duals ≥ 0.
double squaredDistanceBound(const CutPool& pool) {
  Vector implied = pool.target;
  for (const Cut& cut : pool.cuts) {
    REQUIRE(cut.dual >= 0);
    pool.addNormal(cut, -cut.dual, implied.data());
  }
  double bound = (implied - pool.target).squaredNorm();
  for (const Cut& cut : pool.cuts)
    bound += 2 * cut.dual * (pool.dot(cut, implied.data()) - cut.bound);
  return bound;
}

/// A projection built from its answer: the target is the solution plus a positive combination of
/// normals that are tight there.
struct Planted {
  Planted(Kind kind, int dimension, std::uint64_t seed) : pool(Vector::Zero(dimension)) {
    Random random(seed);
    const auto draw = [&]() -> Vector {
      return Vector::NullaryExpr(dimension, [&] { return random.normal(); });
    };
    solution = draw();
    pool.target = solution;
    const Vector axis = draw();
    // Degenerate: more tight cuts than dimensions, some repeated, and some that bear no load.
    const int tight = kind == Kind::Degenerate ? 2 * dimension : (dimension + 1) / 2;
    for (int c = 0; c < tight + 2 * dimension; ++c) {
      Vector normal = draw();
      if (kind == Kind::IllConditioned && c < tight) normal = axis + 1e-4 * normal;
      addDense(pool, normal, normal.dot(solution) + (c < tight ? 0 : 0.1 + random.uniform()));
      if (kind == Kind::Degenerate && c % 4 == 0 && c < tight)
        addDense(pool, 2 * normal, 2 * normal.dot(solution));
      const bool idle = c >= tight || (kind == Kind::Degenerate && c % 3 == 2);
      if (!idle) pool.target += (0.1 + random.uniform()) * normal;
    }
    pool.point = pool.target;
  }

  void check(double tolerance) const {
    CHECK((pool.point - solution).cwiseAbs().maxCoeff() < tolerance);
    const double distance = (solution - pool.target).squaredNorm();
    CHECK(squaredDistanceBound(pool) <= distance * (1 + 1e-11));
    CHECK(squaredDistanceBound(pool) >= distance * (1 - tolerance));
  }

  CutPool pool;
  Vector solution;
};

}  // namespace

TEST_CASE("each method finds a planted projection", "[qp]") {
  const Kind kind = GENERATE(Kind::Plain, Kind::Degenerate, Kind::IllConditioned);
  const int dimension = GENERATE(1, 2, 7, 40);
  const int seed = GENERATE(1, 2, 3);
  CAPTURE(kind, dimension, seed);
  Planted planted(kind, dimension, seed);
  CutPool& pool = planted.pool;
  const Clock clock;
  const double tolerance = kind == Kind::IllConditioned ? 1e-6 : 1e-9;

  SECTION("the active set on Q and R") {
    REQUIRE(Pivoting(pool, QrBasis(dimension)).project(1e-12, clock) == Outcome::Solved);
  }
  SECTION("the active set on R alone") {
    REQUIRE(Pivoting(pool, GramBasis(pool)).project(1e-12, clock) == Outcome::Solved);
  }
  SECTION("the interior-point method") {
    NormalEquations equations(pool, Elimination(pool, minimumDegreePlaces(pool), infinity));
    REQUIRE(followCentralPath(pool, equations, 1e-11, clock));
  }
  SECTION("sweeps, finished by the active set") {
    const bool converged = sweep(pool, 1e-12, 2000, clock) < 2000;
    if (kind != Kind::IllConditioned) {
      REQUIRE(converged);
      planted.check(tolerance);
    }
    REQUIRE(Pivoting(pool, GramBasis(pool)).project(1e-12, clock) == Outcome::Solved);
  }
  SECTION("sweeps over blocks") {
    for (int c = 0; c < pool.size(); ++c) pool.cuts[c].group = c / 40;
    const bool converged = sweep(pool, 1e-12, 2000, clock) < 2000;
    // A single block settles even nearly parallel cuts.
    if (kind != Kind::IllConditioned || dimension <= 2) REQUIRE(converged);
    if (!converged)
      REQUIRE(Pivoting(pool, GramBasis(pool)).project(1e-12, clock) == Outcome::Solved);
  }
  SECTION("the projector") { REQUIRE(Projector(pool).project(1e-12, clock) == Outcome::Solved); }
  planted.check(tolerance);
}

TEST_CASE("the sparse factor solves the normal equations", "[qp]") {
  // From lone unknowns, through thin panels, to a dense block of several.
  const int dimension = GENERATE(1, 5, 150);
  const int cutsPerUnknown = GENERATE(0, 1, 4);
  Random random(7);
  CutPool pool(Vector::Zero(dimension));
  for (int c = 0; c < cutsPerUnknown * dimension + 1; ++c) {
    std::vector<Nonzero> normal(2 + c % 4);
    for (Nonzero& entry : normal) entry = {random.below(dimension), random.normal()};
    pool.add(normal, 0);
  }
  NormalEquations equations(pool, Elimination(pool, minimumDegreePlaces(pool), infinity));
  for (int repeat = 0; repeat < 2; ++repeat) {
    const Vector weights = Vector::NullaryExpr(
        pool.size(), [&] { return random.below(3) * std::exp(2 * random.normal()); });
    const Vector solution = Vector::NullaryExpr(dimension, [&] { return random.normal(); });
    Vector values = solution;
    for (int c = 0; c < pool.size(); ++c) {
      pool.addNormal(pool.cuts[c], weights[c] * pool.dot(pool.cuts[c], solution.data()),
                     values.data());
    }
    REQUIRE(equations.factorise(weights, Clock()));
    equations.solve(values);
    CHECK((values - solution).cwiseAbs().maxCoeff() < 1e-10);
  }
  if (dimension > 100) CHECK(Elimination(pool, minimumDegreePlaces(pool), 10).work == infinity);
}

TEST_CASE("the active set restarts from its factor when the target moves", "[qp]") {
  Planted planted(Kind::Plain, 30, 4);
  const Vector target = planted.pool.target;
  Pivoting pivoting(planted.pool, GramBasis(planted.pool));
  planted.pool.target = -target;
  REQUIRE(pivoting.project(1e-12, Clock()) == Outcome::Solved);
  planted.pool.target = target;
  REQUIRE(pivoting.project(1e-12, Clock()) == Outcome::Solved);
  planted.check(1e-9);
}

TEST_CASE("contradictory cuts are reported", "[qp]") {
  const int dimension = GENERATE(1, 3, 20);
  Planted planted(Kind::Plain, dimension, 5);
  Vector sum = Vector::Zero(dimension);
  double bound = 0;
  for (const Cut& cut : planted.pool.cuts) {
    planted.pool.addNormal(cut, 1, sum.data());
    bound += cut.bound;
  }
  addDense(planted.pool, -sum, -bound - 1e-3);
  CHECK(Pivoting(planted.pool, QrBasis(dimension)).project(1e-12, Clock()) == Outcome::Infeasible);
  Projector projector(planted.pool);
  CHECK(projector.project(1e-12, Clock()) == Outcome::Infeasible);
  CHECK(projector.methodsUsed().back() == "qr");
}

TEST_CASE("a contradiction comes with Farkas weights", "[qp]") {
  // x ≥ 1, y ≥ 1 and x + 2y ≤ 2.
  const std::array<std::array<double, 2>, 3> normals{{{-1, 0}, {0, -1}, {1, 2}}};
  ActiveSet active{QrBasis(2)};
  Workspace work(2);
  double violation = 1;
  REQUIRE(active.add(0, normals[0].data(), violation, 0, work));
  violation = 1;
  REQUIRE(active.add(1, normals[1].data(), violation, 0, work));
  CHECK(active.point() == std::vector<double>{1, 1});
  violation = 1;
  REQUIRE_FALSE(active.add(2, normals[2].data(), violation, 0, work));
  CHECK(work.combination[0] == -1);
  CHECK(work.combination[1] == -2);
  CHECK(violation == 1);
}

TEST_CASE("the factor stays accurate through thousands of updates", "[qp]") {
  constexpr int dimension = 10;
  Random random(6);
  ActiveSet active{QrBasis(dimension)};
  Workspace work(dimension);
  std::vector<Vector> normals;
  for (int id = 0; id < 5000; ++id) {
    if (active.size() == dimension) active.remove(random.below(dimension), work);
    normals.emplace_back(Vector::NullaryExpr(dimension, [&] { return random.normal(); }));
    active.guess(id, normals.back().data(), 1e-3, work);
  }
  active.restart([](int) { return -1.0; }, work);
  REQUIRE(active.size() > 0);
  for (const int id : active.ids()) {
    CHECK(std::abs(normals[id].dot(Vector::Map(active.point().data(), dimension)) + 1) < 1e-10);
  }
}
