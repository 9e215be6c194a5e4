#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>

#include "convexreg/band.hpp"
#include "convexreg/cross_validate.hpp"
#include "convexreg/fit.hpp"
#include "samples.hpp"
#include "smooth/cholesky.hpp"
#include "smooth/limits.hpp"
#include "smooth/quadratic.hpp"
#include "smooth/soft_maxima.hpp"
#include "smooth/splines.hpp"

using namespace convexreg;

namespace {

Problem unbounded(const test::Sample& drawn) {
  const Vector ones = Vector::Ones(drawn.x.cols());
  return {
      .x = drawn.x,
      .y = drawn.y,
      .weights = Vector::Ones(drawn.y.size()),
      .bounds = {.slope = {-infinity * ones, infinity * ones}, .domain = {-2 * ones, 2 * ones}}};
}

}  // namespace

TEST_CASE("the vector exponential and logarithm agree with the library's", "[smooth]") {
  const Lanes t = Lanes::LinSpaced(0, 20);
  const Lanes small = exponential(-t);
  const Lanes logs = logarithm(1 + t);
  Lanes shares;
  const Lanes hinges = softplus(t - 10, shares);
  for (int lane = 0; lane < laneCount; ++lane) {
    CHECK(std::abs(hinges[lane] - std::log1p(std::exp(t[lane] - 10))) < 3e-6);
    CHECK(std::abs(shares[lane] - 1 / (1 + std::exp(10 - t[lane]))) < 1e-6);
    CHECK(std::abs(small[lane] / std::exp(-t[lane]) - 1) < 3e-6);
    CHECK(std::abs(logs[lane] - std::log1p(t[lane])) < 1e-6);
  }
}

TEST_CASE("a Cholesky factor solves and inverts a part of a matrix", "[smooth]") {
  const int size = GENERATE(1, 7, 8, 9, 30);
  const Matrix design = test::sample(100, 2 * Index{size}, 1).x;
  Matrix matrix = design.transpose() * design;
  Indices odd;
  for (int k = 0; k < size; ++k) odd.push_back(2 * k + 1);
  const Matrix part = matrix(odd, odd);

  Cholesky cholesky(2 * Index{size});
  REQUIRE(cholesky.factor(matrix, odd));
  CHECK((cholesky.inverse() * part).isIdentity(1e-10));
  Vector solution = Vector::Ones(size);
  cholesky.solve(solution);
  CHECK((part * solution).isOnes(1e-10));
  matrix(odd.back(), odd.back()) = -1;
  CHECK_FALSE(cholesky.factor(matrix, odd));
}

TEST_CASE("a learner's function is the one that was trained", "[smooth]") {
  const Batch batch(unbounded(test::sample(100, 2, 1, 0.1)));
  SoftMaxima maxima(batch.problem);
  Quadratic quadratic(batch.problem, Pooling::Shared);
  Splines splines(batch.problem, 6, Pooling::ByInput);
  Random random(1);
  maxima.train(batch, {}, Progress());
  maxima.grow(batch, 6, GENERATE(GrowthRule::Planes, GrowthRule::Hinges, GrowthRule::Either),
              random);
  for (Learner* learner : std::initializer_list<Learner*>{&maxima, &quadratic, &splines}) {
    learner->train(batch, {.steps = 30}, Progress());
    const Vector values = learner->values(batch.problem.x);
    CHECK((learner->function()->values(batch.problem.x) - values).cwiseAbs().maxCoeff() < 1e-4);
    CHECK((values - batch.problem.y).squaredNorm() / 100 < 0.1);
  }
}

TEST_CASE("the peak of a sum of terms is never underestimated", "[smooth]") {
  const int inputs = GENERATE(3, 11);
  ConvexFunction function;
  for (const int planes : {1, 2, 5}) {
    const test::Sample drawn = test::sample(planes, inputs, planes);
    function.terms.push_back({{drawn.x, drawn.y}, 0.3 * (planes - 1)});
  }
  const RowMatrix corners = 2 * test::sample(3000, inputs, 9).x.cwiseSign();
  const Box box{Vector::Constant(inputs, -2), Vector::Constant(inputs, 2)};
  CHECK(peakOf(function, box) >= function.values(corners).maxCoeff() - 1e-9);
}

TEST_CASE("the default method, its band and its score see a cone through noise", "[smooth]") {
  const auto cone = [](const Vector& point) { return 3 * point.norm(); };
  const test::Sample drawn = test::sample(60, 2, 1, 0.5, cone);
  const ConfidenceBand band = confidenceBand(drawn.x, drawn.y, drawn.x, {}, {.replicates = 19});
  CHECK((band.estimate - drawn.truth).squaredNorm() / 60 < 0.1);
  const Vector room = (band.upper - drawn.truth).cwiseMin(drawn.truth - band.lower);
  CHECK((room.array() > 0).count() > 40);
  const auto scores = crossValidate(
      drawn.x, drawn.y, {{.method = Method::Linear}, {.method = Method::Softmax, .planes = 4}},
      {.folds = 3});
  CHECK(scores[1].error < scores[0].error / 2);
}
