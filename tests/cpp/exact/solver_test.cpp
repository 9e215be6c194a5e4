#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>

#include "exact/cutting/cutting_planes.hpp"
#include "exact/pose.hpp"
#include "exact/univariate/line_solver.hpp"
#include "samples.hpp"

using namespace convexreg;

namespace {

exact::Program programOf(const RowMatrix& x, const Vector& y, Method method) {
  const Vector free = Vector::Constant(x.cols(), infinity);
  const Problem problem{.x = x,
                        .y = y,
                        .weights = Vector::Ones(y.size()),
                        .bounds = {.slope = {-free, free},
                                   .domain = {x.colwise().minCoeff(), x.colwise().maxCoeff()}},
                        .ridge = Vector::Zero(x.cols())};
  return exact::stateProgram(problem, {.method = method}, Clock());
}

}  // namespace

TEST_CASE("a warm solver gives a cold one's answer, in fewer rounds", "[exact]") {
  const int inputs = GENERATE(1, 2);
  const test::Sample data = test::sample(150, inputs, 1);
  const exact::Program program = programOf(data.x, data.y, Method::Lse);
  const Progress progress;
  const auto make = [&] {
    return inputs == 1 ? exact::univariate::makeSolver(program, progress)
                       : exact::makeCuttingPlanes(program, Cuts::Weighted, progress);
  };
  exact::Squares squares{program.problem.y, program.problem.weights};
  const auto warm = make();
  warm->solve(squares, 1e-10, exact::Hold::Everywhere);
  const int before = warm->solution(squares).run.rounds;

  const RowMatrix changes = test::sample(150, 2, 2).x;
  squares.targets += 0.01 * changes.col(0);
  squares.weights += 0.01 * changes.col(1);
  const auto cold = make();
  for (const auto* solver : {&warm, &cold})
    (*solver)->solve(squares, 1e-10, exact::Hold::Everywhere);
  CHECK((warm->values() - cold->values()).cwiseAbs().maxCoeff() < 1e-7);
  CHECK(warm->solution(squares).run.rounds - before < cold->solution(squares).run.rounds);
}

TEST_CASE("solves that hold only on average lead to the same answer", "[exact]") {
  const test::Sample data = test::sample(150, 3, 1);
  const exact::Program program = programOf(data.x, data.y, Method::Lse);
  const Progress progress;
  const exact::Squares squares{program.problem.y, program.problem.weights};
  const auto stepwise = exact::makeCuttingPlanes(program, Cuts::Weighted, progress);
  const auto direct = exact::makeCuttingPlanes(program, Cuts::Weighted, progress);
  stepwise->solve(squares, 1e-3, exact::Hold::OnAverage);
  direct->solve(squares, 1e-3, exact::Hold::Everywhere);
  CHECK(stepwise->solution(squares).run.rounds < direct->solution(squares).run.rounds);
  for (const auto* solver : {&stepwise, &direct}) {
    (*solver)->solve(squares, 1e-10, exact::Hold::Everywhere);
  }
  CHECK((stepwise->values() - direct->values()).cwiseAbs().maxCoeff() < 1e-7);
}

TEST_CASE("the pose leaves tidy data alone, and changes what would cost digits", "[exact]") {
  test::Sample data = test::sample(GENERATE(80, 800), 2, 3);
  const auto posed = [&] {
    return exact::Pose(programOf(data.x, data.y, Method::Linear), 0, Clock()).program().problem;
  };
  CHECK(posed().x == data.x);

  SECTION("a steep trend") {
    data.y += 1e9 * data.x.col(0);
    CHECK(std::abs(posed().y.dot(data.x.col(0))) < 0.5 * posed().y.norm() * data.x.col(0).norm());
  }
  SECTION("nearly collinear inputs") {
    data.x.col(1) = data.x.col(0) + 1e-9 * data.x.col(1);
    const RowMatrix x = posed().x;
    CHECK(std::abs(x.col(0).normalized().dot(x.col(1).normalized())) < 0.5);
  }
  SECTION("collinear inputs") {
    data.x.col(1) = 0.3 * data.x.col(0);
    CHECK(posed().inputs() == 1);
  }
}
