#include "convexreg/gradient.hpp"

#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>

#include "base/random.hpp"
#include "model/examples.hpp"

using namespace convexreg;

TEST_CASE("the gradient agrees with central differences", "[model]") {
  const int inputs = GENERATE(1, 4);
  Model model = test::tangentModel(inputs, {0.0, 0.4, 1e-2});
  model.shape = GENERATE(Shape::Convex, Shape::Concave);
  model.convex.floor = GENERATE(-infinity, 5.0);
  const RowMatrix x = test::sample(21, inputs, 9).x;
  const RowMatrix slopes = gradient(model, x);
  for (Index j = 0; j < inputs; ++j) {
    RowMatrix step = RowMatrix::Zero(x.rows(), inputs);
    step.col(j).setConstant(1e-6);
    const Vector differences = (model.predict(x + step) - model.predict(x - step)) / 2e-6;
    CHECK((slopes.col(j) - differences).cwiseAbs().maxCoeff() < 1e-6);
  }
}

TEST_CASE("planes within the tolerance meet, and the flattest is taken", "[model]") {
  const Planes planes{.slopes = RowMatrix{{3}, {-2}, {1}}, .intercepts = Vector{{0, 0, -1e-9}}};
  Model model{.convex = {.terms = {{planes}}}, .domain = {Vector{{-1.0}}, Vector{{1.0}}}};
  const RowMatrix origin = RowMatrix::Zero(1, 1);
  CHECK(gradient(model, origin)(0, 0) == -2);
  CHECK(planeOf(model, origin) == Indices{1});
  model.kinkTolerance = 1e-8;
  CHECK(gradient(model, origin)(0, 0) == 1);
  CHECK(planeOf(model, origin) == Indices{2});
}

TEST_CASE("the plane at a kink follows neither units nor order", "[model]") {
  const double unit = GENERATE(1e-6, 1.0, 1e6);
  const Indices order = GENERATE(Indices{0, 1, 2}, Indices{2, 1, 0}, Indices{1, 2, 0});
  const Planes planes{RowMatrix{{2 / unit, 0}, {0, 1}, {-1 / unit, 0}}, Vector::Zero(3)};
  const Model model{.convex = {.terms = {{planes.subset(order)}}},
                    .domain = {Vector{{-unit, -1}}, Vector{{unit, 1}}}};
  CHECK(order[planeOf(model, RowMatrix::Zero(1, 2))[0]] == 2);
}

TEST_CASE("many points on a line get the planes that each would get alone", "[model]") {
  // Tangents of x² at the whole numbers meet at the halves.
  const Vector touches = Vector::LinSpaced(201, -100, 100);
  const Model model{.convex = {.terms = {{Planes{2 * touches, -touches.cwiseAbs2()}}}},
                    .domain = {Vector{{-100.0}}, Vector{{100.0}}}};
  const RowMatrix x = Vector::LinSpaced(801, -100, 100);
  const Indices together = planeOf(model, x);
  for (Index i = 0; i < x.rows(); ++i) CHECK(together[i] == planeOf(model, x.middleRows(i, 1))[0]);
}

TEST_CASE("among many planes, each corner of a grid gets the flattest of its four", "[model]") {
  // Tangents of ‖x‖² at the whole numbers meet in fours at the halves.
  constexpr int side = 21;
  Random random(4);
  RowMatrix touches(side * side, 2);
  Index k = 0;
  for (const int place : random.permutation(side * side)) {
    const auto [row, column] = std::div(place, side);
    touches.row(k++) << row - 10, column - 10;
  }
  const Model model{.convex = {.terms = {{Planes{2 * touches, -touches.rowwise().squaredNorm()}}}},
                    .domain = {Vector::Constant(2, -11), Vector::Constant(2, 11)}};
  const RowMatrix corners = touches.array() + 0.5;
  const RowMatrix towardZero = corners.unaryExpr([](double value) { return std::trunc(value); });
  CHECK(gradient(model, corners) == 2 * towardZero);
}
