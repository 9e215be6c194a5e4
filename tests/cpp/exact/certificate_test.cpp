#include "exact/certificate.hpp"

#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_floating_point.hpp>

#include "base/random.hpp"

using namespace convexreg;
using Catch::Matchers::WithinAbs;

namespace {

/// A peak, whose best convex fit is the constant 2, with a loss of 24.
exact::Program peak() {
  const Problem problem{.x = RowMatrix{{-1}, {0}, {1}},
                        .y = Vector{{0, 6, 0}},
                        .weights = Vector::Ones(3),
                        .bounds = {.slope = {Vector{{-infinity}}, Vector{{infinity}}},
                                   .domain = {Vector{{-1}}, Vector{{1}}}},
                        .ridge = Vector::Zero(1)};
  return exact::stateProgram(problem, {.method = Method::Lse}, Clock());
}

Planes flat(Index count, double height) {
  return {RowMatrix::Zero(count, 1), Vector::Constant(count, height)};
}

/// The middle row's plane presses on both neighbours.
exact::Solution solved() {
  return {.planes = flat(1, 2),
          .cellPlanes = flat(3, 2),
          .duals = {.prices = Vector{{-4, 8, -4}}, .convexity = {{1, 0, 4}, {1, 2, 4}}}};
}

Report judge(const exact::Program& program, const exact::Solution& solution) {
  return exact::certify(program, solution, {.gap = 1e-6, .unit = 1}, Clock()).report;
}

}  // namespace

TEST_CASE("the certificate finds both bounds from planes and dual weights", "[exact]") {
  const Report report = judge(peak(), solved());
  CHECK(report.status == Status::Optimal);
  CHECK(report.objective == 24);
  CHECK_THAT(report.certificate->lowerBound, WithinAbs(24, 1e-11));
}

TEST_CASE("a wrong solution is not optimal, and its bound still holds", "[exact]") {
  exact::Program program = peak();
  exact::Solution solution = solved();
  SECTION("a fit that is too high") { solution.planes = flat(1, 2.1); }
  SECTION("cells that agree with it") {
    solution.planes = flat(1, 2.1);
    solution.cellPlanes = flat(3, 2.1);
  }
  SECTION("weights under which a slope does not cancel") {
    solution.duals = {.prices = Vector{{-8, 8, 0}}, .convexity = {{1, 0, 8}}};
  }
  SECTION("prices without weights") { solution.duals.convexity.clear(); }
  SECTION("a plane above another cell's") { solution.cellPlanes.intercepts[0] = 1.75; }
  const Report report = judge(program, solution);
  CHECK(report.status == Status::Inaccurate);
  CHECK(report.certificate->lowerBound <= 24);
}

TEST_CASE("a fit outside its bounds is not optimal", "[exact]") {
  exact::Program program = peak();
  SECTION("the floor") { program.problem.bounds.range.low = 2.5; }
  SECTION("between") {
    program.problem.between = {Vector{{0, 2.5, 0}}, Vector::Constant(3, infinity)};
  }
  const Report report = judge(program, solved());
  CHECK(report.status == Status::Inaccurate);
  CHECK(report.certificate->maxViolation == 0.5);
}

TEST_CASE("no dual weights lift the bound above the optimum", "[exact]") {
  const exact::Program program = peak();
  Random random(1);
  double best = 0;
  for (int trial = 0; trial < 500; ++trial) {
    exact::Solution solution = solved();
    const double left = 8 * random.uniform();
    const double right = trial % 2 == 0 ? left : 8 * random.uniform();
    solution.duals.convexity = {{1, 0, left}, {1, 2, right}};
    for (double& price : solution.duals.prices) price = 5 * random.normal();
    for (double& height : solution.cellPlanes.intercepts) height = 3 * random.normal();
    best = std::max(best, judge(program, solution).certificate->lowerBound);
  }
  CHECK(best <= 24);
  CHECK(best > 23);
}
