#include "smooth/pursuit.hpp"

#include "smooth/dictionary.hpp"
#include "smooth/limits.hpp"

namespace convexreg {
namespace {

/// What is left of a column is rounding if it has less than this share of its square.
constexpr double leastNovelty = 1e-9;
/// A term is worth its place if it takes away this share of what is left.
constexpr double leastGainShare = 0.005;

/// A QR factorisation by Gram–Schmidt whose pivots the caller picks. The last column is the target.
class Pursuit {
 public:
  explicit Pursuit(std::vector<Block> columns) : columns_(std::move(columns)) {
    for (const Block& column : columns_) firstSquares_.push_back(column.square().sum());
    squares_ = firstSquares_;
    matches_.resize(squares_.size());
  }

  double leftOver() const { return squares_.back(); }

  /// By how much a positive multiple of a column would lower that.
  double gainOf(Index k) const {
    return isNovel(k) && matches_[k] > 0 ? matches_[k] * matches_[k] / squares_[k] : 0;
  }

  void choose(Index chosen) {
    if (!isNovel(chosen)) return;
    const Block pivot = columns_[chosen];
    const double square = squares_[chosen];
    Vector& factors = factors_.emplace_back(Vector::Zero(std::ssize(columns_)));
    for (Index k = factors.size() - 1; k >= 0; --k) {
      if (isNovel(k) || k == factors.size() - 1) factors[k] = remove(pivot, square, k);
    }
    squares_[chosen] = 0;
    chosen_.push_back(chosen);
  }

  /// Each column's coefficient.
  Vector solve() const {
    Vector coefficients = Vector::Zero(std::ssize(columns_));
    for (Index step = std::ssize(chosen_) - 1; step >= 0; --step) {
      coefficients[chosen_[step]] = factors_[step].tail(1)[0] - factors_[step].dot(coefficients);
    }
    return coefficients;
  }

  /// Whether choosing a column would keep the coefficients from `first` on positive.
  bool keepsSigns(Index k, Index first) const {
    Vector coefficients = Vector::Zero(std::ssize(columns_));
    coefficients[k] = matches_[k] / squares_[k];
    for (Index step = std::ssize(chosen_) - 1; step >= 0 && chosen_[step] >= first; --step) {
      const double value = factors_[step].tail(1)[0] - factors_[step].dot(coefficients);
      if (value <= 0) return false;
      coefficients[chosen_[step]] = value;
    }
    return true;
  }

 private:
  bool isNovel(Index k) const { return squares_[k] > leastNovelty * firstSquares_[k]; }

  EIGEN_DONT_INLINE double remove(const Block& pivot, double pivotSquare, Index k) {
    Block& column = columns_[k];
    Lanes products = Lanes::Zero();
    for (Index b = 0; b < pivot.cols(); ++b) products += column.col(b) * pivot.col(b);
    const auto factor = static_cast<float>(products.sum() / pivotSquare);
    Lanes squares = Lanes::Zero();
    products.setZero();
    for (Index b = 0; b < pivot.cols(); ++b) {
      column.col(b) -= factor * pivot.col(b);
      squares += column.col(b).square();
      products += column.col(b) * columns_.back().col(b);
    }
    squares_[k] = squares.sum();
    matches_[k] = products.sum();
    return factor;
  }

  std::vector<Block> columns_;
  std::vector<double> firstSquares_;
  std::vector<double> squares_;
  /// Each column's product with what is left of the target.
  std::vector<double> matches_;
  std::vector<Index> chosen_;
  /// The rows of R, over its diagonal.
  std::vector<Vector> factors_;
};

}  // namespace

Index formulaSize(const Term& term) {
  const Planes& planes = term.planes;
  constexpr Index perHinge = 4;
  if (planes.size() == 2) {
    return perHinge +
           2 * ((planes.slopes.row(0).array() != planes.slopes.row(1).array()).count() + 1);
  }
  // A soft maximum names its planes three times, to stay clear of overflow.
  return (term.softness > 0 ? 3 : 1) * planes.size() * (planes.slopes.cols() + 1);
}

ConvexFunction pursue(const Batch& batch, const std::vector<Term>& terms,
                      const PursuitLimits& limits) {
  const Index inputs = batch.problem.inputs();
  const Index first = inputs + 1;
  const Block roots = toLanes(batch.precisions.cwiseSqrt());
  std::vector<Block> columns(first, roots);
  for (Index j = 0; j < inputs; ++j) columns[j] *= toLanes(batch.problem.x.col(j));
  for (const Term& term : terms) columns.emplace_back(roots * valuesOf(term, batch.x));
  columns.emplace_back(roots * batch.y);

  Pursuit pursuit(std::move(columns));
  for (Index j = batch.problem.bounds.homogeneous ? inputs - 1 : inputs; j >= 0; --j) {
    pursuit.choose(j);
  }
  const double enough = limits.tolerance * static_cast<double>(batch.problem.rows());
  Index size = limits.formulaSize - first;
  Index planes = limits.planes - 1;
  while (pursuit.leftOver() > enough) {
    Index best = -1;
    double most = 0;
    for (Index k = 0; k < std::ssize(terms); ++k) {
      const Index added = terms[k].planes.size() - 1;
      if (added == 0 || added > planes) continue;
      const double gain = pursuit.gainOf(first + k) / std::sqrt(static_cast<double>(added));
      if (gain <= most || formulaSize(terms[k]) > size) continue;
      if (!pursuit.keepsSigns(first + k, first)) continue;
      best = k;
      most = gain;
    }
    if (most < leastGainShare * pursuit.leftOver()) break;
    pursuit.choose(first + best);
    size -= formulaSize(terms[best]);
    planes -= terms[best].planes.size() - 1;
  }

  const Vector coefficients = pursuit.solve();
  const Planes plane{coefficients.head(inputs).transpose(), coefficients.segment(inputs, 1)};
  ConvexFunction function{.terms = {{plane}}};
  for (Index k = 0; k < std::ssize(terms); ++k) {
    const double factor = coefficients[first + k];
    if (factor > 0) function.terms.push_back(scaled({{terms[k]}}, factor).terms[0]);
  }
  return function;
}

}  // namespace convexreg
