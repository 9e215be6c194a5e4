#include "smooth/batch.hpp"

#include <array>
#include <bit>
#include <numbers>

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

/// Its coefficients go from the constant up.
template <std::size_t count>
EIGEN_ALWAYS_INLINE float polynomial(const std::array<float, count>& coefficients, float t) {
  float sum = coefficients.back();
  for (std::size_t k = count - 1; k > 0; --k) sum = sum * t + coefficients[k - 1];
  return sum;
}

// Eigen's exp and log handle every special value, and convert to integers in a way that is not
// vectorised in WebAssembly. Plain loops over these are, and are good to a part in a million. The
// polynomials interpolate at Chebyshev's points.

EIGEN_ALWAYS_INLINE float exponentialOf(float t) {
  // Products of smaller results would be subnormal, which is very slow.
  constexpr float leastExponent = -25;
  // Adding this leaves the nearest integer in the low bits.
  constexpr float rounder = 0x1.8p23F;
  constexpr std::array powerOfTwo{1.0F,         0.693147181F,  0.240223489F,
                                  0.055503803F, 0.0096663787F, 0.0013381698F};
  const float doublings = std::max(t, leastExponent) * std::numbers::log2e_v<float>;
  const float whole = doublings + rounder;
  const float rest = polynomial(powerOfTwo, doublings - (whole - rounder));
  return std::bit_cast<float>(std::bit_cast<std::uint32_t>(rest) +
                              (std::bit_cast<std::uint32_t>(whole) << 23U));
}

/// `small` is exp(−|t|).
EIGEN_ALWAYS_INLINE float softplusOf(float t, float small) {
  // log(1 + s)/s on [0, 1].
  constexpr std::array ratio{0.99999857F, -0.49985899F,  0.33097526F, -0.2345452F,
                             0.14829413F, -0.065590306F, 0.013874485F};
  return std::max(t, 0.0F) + small * polynomial(ratio, small);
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

Batch::Batch(Problem rows, const Vector& spreads, double tail)
    : problem(std::move(rows)),
      x(toBlocks(problem.x)),
      y(toLanes(problem.y)),
      weights(toLanes(problem.weights)),
      spreads(spreads.size() > 0 ? spreads : Vector::Ones(problem.rows())),
      tail(tail) {
  if (problem.covariates.cols() > 0) covariates = toBlocks(problem.covariates);
  if (problem.loss.kind == LossKind::Log) this->spreads = problem.y;
  perSpread = toLanes(this->spreads.cwiseInverse());
  precisions = problem.weights.cwiseQuotient(this->spreads.cwiseAbs2());
}

void addGram(std::span<const Block> blocks, Matrix& gram) {
  for (Index row = 0; row < gram.rows(); row += gramStep) {
    for (Index column = 0; column < row + gramStep; column += 2) {
      addProducts(blocks, row, column, gram);
    }
  }
}

EIGEN_DONT_INLINE Lanes exponential(const Lanes& t) {
  Lanes result = t;
  for (float& value : std::span<float, laneCount>(result.data(), laneCount)) {
    value = exponentialOf(value);
  }
  return result;
}

EIGEN_DONT_INLINE Lanes logarithm(const Lanes& t) {
  constexpr auto rootHalf = std::bit_cast<std::int32_t>(std::numbers::sqrt2_v<float> / 2);
  Lanes result = t;
  for (float& value : std::span<float, laneCount>(result.data(), laneCount)) {
    const auto bits = std::bit_cast<std::int32_t>(value);
    const std::int32_t doublings = (bits - rootHalf) >> 23;
    const auto nearOne = std::bit_cast<float>(bits - (doublings << 23));
    const float z = (nearOne - 1) / (nearOne + 1);
    const float square = z * z;
    value = static_cast<float>(doublings) * std::numbers::ln2_v<float> +
            z * (2 + square * (2.0F / 3 + square * (2.0F / 5 + square * (2.0F / 7))));
  }
  return result;
}

EIGEN_DONT_INLINE Lanes softplus(const Lanes& t) {
  Lanes result = t;
  for (float& value : std::span<float, laneCount>(result.data(), laneCount)) {
    value = softplusOf(value, exponentialOf(-std::abs(value)));
  }
  return result;
}

EIGEN_DONT_INLINE Lanes softplus(const Lanes& t, Lanes& derivative) {
  Lanes result = t;
  Lanes shares;
  for (int lane = 0; lane < laneCount; ++lane) {
    const float value = result[lane];
    const float small = exponentialOf(-std::abs(value));
    result[lane] = softplusOf(value, small);
    shares[lane] = (value > 0 ? 1 : small) / (1 + small);
  }
  derivative = shares;
  return result;
}

}  // namespace convexreg
