#include "learn/student.hpp"

#include "learn/limits.hpp"

namespace convexreg {
namespace {

/// The teacher's values at the rows, and at more points near them, which fill the gaps.
Problem examples(const Teacher& teacher, const Problem& problem, Index count, Random& random) {
  const auto rows = static_cast<int>(problem.rows());
  const Vector lower = problem.x.colwise().minCoeff();
  const Vector upper = problem.x.colwise().maxCoeff();
  Indices origins(count);
  for (int i = 0; i < count; ++i) origins[i] = i % rows;
  Problem drawn = problem.subset(origins);
  for (Index i = rows; i < count; ++i) {
    // A difference of two rows has the data's correlations.
    const int from = random.below(rows);
    const int to = random.below(rows);
    for (Index j = 0; j < problem.inputs(); ++j) {
      const double moved = drawn.x(i, j) + 0.25 * (problem.x(to, j) - problem.x(from, j));
      drawn.x(i, j) = 2 * std::clamp(moved, lower[j], upper[j]) - moved;
    }
  }
  drawn.y = teacher(drawn.x);
  drawn.loss = {};
  return drawn;
}

}  // namespace

ConvexFunction imitate(const Teacher& teacher, const Problem& problem, const Lesson& lesson,
                       const Progress& progress) {
  Random random(lesson.seed);
  const Index width = problem.inputs() + 1;
  const Index most = std::min(lesson.mostParameters, 48 * width);
  const Index count = std::max(std::min<Index>(problem.rows(), 10'000), 10 * most);
  const Batch batch(examples(teacher, problem, count, random));
  const Problem& drawn = batch.problem;

  struct Student {
    Network network;
    Growth growth;
    double error = infinity;
  };
  Network plane(drawn);
  plane.setSoftening(0);
  plane.train(batch, {.steps = 2}, progress);
  std::vector<Student> students{{plane, Growth::Hinges}, {plane, Growth::Planes}};
  std::array<double, 2> earlier{infinity, infinity};
  for (int planes = 2; planes * width <= most; planes = nextPlaneCount(planes)) {
    for (auto& [network, growth, error] : students) {
      network.grow(batch, planes, growth, random);
      network.train(batch, {.steps = 8, .gain = 0.01 * static_cast<double>(count)}, progress);
      error = drawn.loss.total(drawn.y, fromLanes(network.values(batch.x), count), drawn.weights) /
              drawn.weights.sum();
    }
    if (students.back().error < students[0].error) std::swap(students[0], students.back());
    const double error = students[0].error;
    if (planes > 2 * width && students.back().error > 1.5 * error) students.pop_back();
    // No convex function follows a teacher that is not convex.
    const bool stuck = error > 0.8 * earlier[0];
    earlier = {earlier[1], error};
    if (error < lesson.tolerance || stuck || progress.expired()) break;
  }
  ConvexFunction function = *students[0].network.function();
  keepBounds(problem, function);
  return function;
}

}  // namespace convexreg
