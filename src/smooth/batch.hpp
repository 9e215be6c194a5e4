#pragma once

#include <span>

#include "problem/problem.hpp"

namespace convexreg {

/// Learners work on a few rows side by side, in single precision, which doubles their speed.
inline constexpr int laneCount = 32;
using Lanes = Eigen::Array<float, laneCount, 1>;
/// One column per input, or per parameter.
using Block = Eigen::Array<float, laneCount, Eigen::Dynamic>;

/// Each block holds the inputs of some rows, then a column of ones. Spare lanes are zero.
std::vector<Block> toBlocks(const Rows& x);
/// One number per row, as one column per block. Spare lanes are zero.
Block toLanes(const Values& values);
Vector fromLanes(const Block& lanes, Index rows);

/// A Problem, with its rows in the learners' layout too, and what is known of their noise.
struct Batch {
  /// Each residual counts in units of its row's spread, which by default is 1. The squared loss
  /// becomes Student's, if his degrees of freedom `tail` are finite.
  explicit Batch(Problem rows, const Vector& spreads = {}, double tail = infinity);

  Problem problem;
  std::vector<Block> x;
  /// Empty without any.
  std::vector<Block> covariates;
  Block y;
  Block weights;
  /// Under the log loss, y.
  Vector spreads;
  Block perSpread;
  /// weight/spread²: each row's weight in a least-squares fit.
  Vector precisions;
  double tail;
};

/// Adds JᵀJ of the stacked blocks J to the lower triangle of `gram`, and may spill above it.
/// The number of columns is a multiple of `gramStep`.
void addGram(std::span<const Block> blocks, Matrix& gram);
inline constexpr Index gramStep = 4;

/// The sum of a block's first `count` columns, each times its factor.
inline Lanes combine(const float* factors, const Block& block, Index count) {
  Lanes sum = factors[0] * block.col(0);
  for (Index j = 1; j < count; ++j) sum += factors[j] * block.col(j);
  return sum;
}

/// log(1 + exp(t)), and its derivative.
Lanes softplus(const Lanes& t);
Lanes softplus(const Lanes& t, Lanes& derivative);
/// Beyond this, squares of exponentials would near the end of single precision.
inline constexpr float mostExponent = 20;
/// For t up to 80.
Lanes exponential(const Lanes& t);
/// For t > 0.
Lanes logarithm(const Lanes& t);

}  // namespace convexreg
