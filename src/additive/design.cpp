#include "additive/design.hpp"

#include "additive/gram.hpp"
#include "additive/tolerances.hpp"
#include "base/algebra.hpp"

namespace convexreg::additive {
namespace {

/// Of an input's features, over some rows.
struct Sums {
  explicit Sums(Index size) : first(Vector::Zero(size)), second(Matrix::Zero(size, size)) {}

  Sums& operator+=(const Sums& other) {
    weight += other.weight;
    first += other.first;
    second += other.second;
    return *this;
  }

  double weight = 0;
  Vector first;
  Matrix second;
};

Sums sumsOver(Span rows, const Matrix& features, const Vector& one, const Clock* clock) {
  const auto part = features.middleRows(rows.begin, rows.size());
  Sums sums(features.cols());
  sums.weight = one.segment(rows.begin, rows.size()).squaredNorm();
  sums.first.noalias() = part.transpose() * one.segment(rows.begin, rows.size());
  addGram(part, sums.second, clock);
  return sums;
}

/// A cone needs the functions that the rows cannot see too. They count as this share of the rest.
constexpr double unseenVariance = 1e-11;

/// The features are orthonormal in the kernel's norm, so their covariance's eigenvectors are
/// orthogonal in both.
Frame frameOf(const Sums& sums, bool whole) {
  Frame frame{.mean = sums.first / sums.weight};
  Matrix covariance = sums.second / sums.weight;
  const double negligible = tolerance::variance * covariance.trace() + tolerance::underflow;
  for (Index k = 0; k < covariance.cols(); ++k) covariance.col(k) -= frame.mean[k] * frame.mean;
  if (covariance.size() == 0) return frame;
  if (whole) covariance.diagonal().array() += unseenVariance * covariance.trace();
  const Spectrum spectrum = symmetricSpectrum(covariance);
  const Index size = (spectrum.values.array() > negligible).count();
  frame.roughness.resize(size);
  frame.directions.resize(covariance.rows(), size);
  for (Index k = 0; k < size; ++k) {
    const Index at = covariance.cols() - 1 - k;
    frame.roughness[k] = 1 / std::sqrt(spectrum.values[at]);
    frame.directions.col(k) = frame.roughness[k] * spectrum.vectors.col(at);
  }
  return frame;
}

}  // namespace

Design::Design(const Vector& y, LinearPart linear, std::vector<Span> folds)
    : linear_(std::move(linear)),
      one_(linear_.one()),
      y_(linear_.remainder(y)),
      folds_(std::move(folds)) {}

void Design::add(Matrix features, const Matrix& normals, const Clock* clock) {
  for (Index k = 0; k < features.cols(); ++k) linear_.removeFrom(features.col(k));
  std::vector<Sums> parts;
  parts.reserve(folds_.size() + 1);
  for (const Span fold : folds_) parts.push_back(sumsOver(fold, features, one_, clock));
  if (parts.empty()) parts.push_back(sumsOver({0, y_.size()}, features, one_, clock));

  Block block;
  for (int fold = 0; fold <= folds(); ++fold) {
    stopIfExpired(clock);
    Sums training(features.cols());
    for (int part = 0; part < std::ssize(parts); ++part) {
      if (part != fold || fold == folds()) training += parts[part];
    }
    block.frames.push_back(frameOf(training, fold == folds() && normals.size() > 0));
  }
  if (normals.size() > 0) {
    Frame& frame = block.frames.back();
    frame.normals = innerProducts(frame.directions, normals);
  }
  block.features = std::move(features);
  blocks_.push_back(std::move(block));
}

Matrix Design::compressed(Span rows, Index columns, const Clock& clock) const {
  constexpr Index rowsAtOnce = 256;
  Matrix gram = Matrix::Zero(columns, columns);
  Matrix side(rowsAtOnce, columns);
  for (Index first = rows.begin; first < rows.end; first += rowsAtOnce) {
    const Index count = std::min(rowsAtOnce, rows.end - first);
    side.col(0).head(count) = one_.segment(first, count);
    side.col(1).head(count) = y_.segment(first, count);
    Index at = 2;
    for (const Block& block : blocks_) {
      side.block(0, at, count, block.features.cols()) = block.features.middleRows(first, count);
      at += block.features.cols();
    }
    addGram(side.topRows(count), gram, &clock);
  }
  return rootOf(std::move(gram), tolerance::rounding, &clock).transpose();
}

void Design::compress(const Progress& progress) {
  Index columns = 2;
  for (const Block& block : blocks_) columns += block.features.cols();
  // It costs rows × columns², which only many sweeps over far fewer rows repay.
  constexpr Index leastShortening = 3;
  constexpr Index mostColumns = 2000;
  if (folds_.empty() || y_.size() < leastShortening * columns * folds() || columns > mostColumns)
    return;

  Matrix rows(columns * folds(), columns);
  Index used = 0;
  std::vector<Span> shorter = folds_;
  for (Span& fold : shorter) {
    Matrix part;
    if (!finishes([&] { part = compressed(fold, columns, progress); })) return;
    rows.middleRows(used, part.rows()) = part;
    fold = {used, used + part.rows()};
    used = fold.end;
  }
  folds_ = std::move(shorter);
  one_ = rows.col(0).head(used);
  y_ = rows.col(1).head(used);
  Index at = 2;
  for (Block& block : blocks_) {
    block.features = rows.block(0, at, used, block.features.cols());
    at += block.features.cols();
  }
}

}  // namespace convexreg::additive
