#include "learn/batch.hpp"

namespace convexreg {
namespace {

Index blockCount(Index rows) { return (rows + laneCount - 1) / laneCount; }

/// Four columns against two: eight sums that stay in vector registers.
EIGEN_DONT_INLINE void addProducts(std::span<const Block> blocks, Index row, Index column,
                                   Matrix& gram) {
  using Pack = Eigen::Array4f;
  std::array<Pack, 2 * gramStep> sums;
  sums.fill(Pack::Zero());
  for (const Block& block : blocks) {
    const float* left = &block(0, row);
    const float* right = &block(0, column);
    for (Index lane = 0; lane < laneCount; lane += Pack::SizeAtCompileTime) {
      const Pack first = Pack::MapAligned(right + lane);
      const Pack second = Pack::MapAligned(right + laneCount + lane);
      for (Index k = 0; k < gramStep; ++k) {
        const Pack values = Pack::MapAligned(left + k * laneCount + lane);
        sums[2 * k] += values * first;
        sums[2 * k + 1] += values * second;
      }
    }
  }
  for (Index k = 0; k < gramStep; ++k) {
    gram(row + k, column) += sums[2 * k].sum();
    gram(row + k, column + 1) += sums[2 * k + 1].sum();
  }
}

}  // namespace

std::vector<Block> toBlocks(const Rows& x) {
  std::vector<Block> blocks(blockCount(x.rows()), Block::Zero(laneCount, x.cols() + 1));
  for (Index i = 0; i < x.rows(); ++i) {
    auto lane = blocks[i / laneCount].row(i % laneCount);
    for (Index j = 0; j < x.cols(); ++j) lane[j] = static_cast<float>(x(i, j));
    lane[x.cols()] = 1;
  }
  return blocks;
}

Block toLanes(const Values& values) {
  Block lanes = Block::Zero(laneCount, blockCount(values.size()));
  for (Index i = 0; i < values.size(); ++i) lanes(i) = static_cast<float>(values[i]);
  return lanes;
}

Vector fromLanes(const Block& lanes, Index rows) {
  return Eigen::VectorXf::Map(lanes.data(), rows).cast<double>();
}

void addGram(std::span<const Block> blocks, Matrix& gram) {
  for (Index row = 0; row < gram.rows(); row += gramStep) {
    for (Index column = 0; column < row + gramStep; column += 2) {
      addProducts(blocks, row, column, gram);
    }
  }
}

// Products of smaller results would be subnormal, which is very slow.
EIGEN_DONT_INLINE Lanes exponential(const Lanes& t) { return t.max(-25.0F).exp(); }

EIGEN_DONT_INLINE Lanes logarithm(const Lanes& t) { return t.log(); }

EIGEN_DONT_INLINE Lanes softplus(const Lanes& t, Lanes& derivative) {
  const Lanes small = exponential(-t.abs());
  derivative = (t > 0).select(1.0F, small) / (1 + small);
  return t.max(0.0F) + logarithm(1 + small);
}

}  // namespace convexreg
