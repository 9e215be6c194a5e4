#include "model/kernel.hpp"

#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>

#include "samples.hpp"

using namespace convexreg;

TEST_CASE("the kernel agrees with a matrix product", "[model]") {
  const int planeCount = GENERATE(1, 2, 7, 300);
  const int points = GENERATE(1, 9, 600);
  const int inputs = GENERATE(1, 3);
  const test::Sample drawn = test::sample(planeCount, inputs, 1);
  const Planes planes{.slopes = drawn.x, .intercepts = -drawn.y};
  const RowMatrix x = test::sample(points, inputs, 2).x;
  const Matrix values = (x * planes.slopes.transpose()).rowwise() + planes.intercepts.transpose();

  const Highest top = highest(planes, x);
  Vector hard = Vector::Zero(points);
  Vector soft = Vector::Zero(points);
  addMaximum(planes, 0, x, hard);
  addMaximum(planes, 0.5, x, soft);
  for (Index i = 0; i < points; ++i) {
    Index which = 0;
    CHECK(std::abs(top.value[i] - values.row(i).maxCoeff(&which)) < 1e-13);
    CHECK(top.plane[i] == which);
    CHECK(hard[i] == top.value[i]);
    CHECK(std::abs(soft[i] - 0.5 * std::log((2 * values.row(i)).array().exp().sum())) < 1e-12);
  }
}
