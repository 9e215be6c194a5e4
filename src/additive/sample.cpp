#include "additive/sample.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "problem/folds.hpp"
#include "problem/partition.hpp"
#include "problem/weighed.hpp"
#include "smooth/warp.hpp"

namespace convexreg::additive {
namespace {

constexpr int foldCount = 5;
/// How many numbers the bases may take: with the default rank (560 MB), and with any (2 GB).
constexpr double defaultNumbers = 7e7;
constexpr double mostNumbers = 2.5e8;
constexpr int leastDefaultRank = 5;
/// Quadratic splines need more knots than cubic ones, and a shape tames them.
constexpr int defaultSplineKnots = 24;
/// Of inputs × frames × rank³ and of inputs × rows × rank². Each is a few minutes' work.
constexpr double mostRankCubes = 2e10;
constexpr double mostProducts = 1e11;

/// The same for scaled inputs that agree to 9 digits, as in other units, or that are opposite
/// flags.
class Fingerprint {
 public:
  explicit Fingerprint(double first) : flipped_(first == 1) {}

  void add(double scaled) {
    isFlag_ = isFlag_ && (scaled == 0 || scaled == 1);
    const auto digits =
        static_cast<std::uint32_t>(std::rint(0x1p30 * (flipped_ ? 1 - scaled : scaled)));
    hash_ = Random::mix(hash_ + digits + 1);
  }
  /// Of any other input, the opposite has functions of another norm.
  double value() const {
    return (flipped_ && !isFlag_ ? -1 : 1) * static_cast<double>(hash_ >> 11U);
  }
  bool isFlipped() const { return flipped_; }

 private:
  bool flipped_;
  bool isFlag_ = true;
  std::uint64_t hash_ = 0;
};

/// Where equal inputs nearly always come with an equal y, they are copies and not replicates.
double countIndependent(const Rows& x, const Indices& rows, const Vector& y) {
  constexpr int fewSettings = 20;
  constexpr double mostKindsPerSetting = 1.1;
  // Far quicker than to compare the rows, and most data have no y twice.
  if (Partition::byValue(Eigen::Map<const RowMatrix>(y.data(), y.size(), 1)).size() == y.size())
    return static_cast<double>(y.size());
  const Partition equal = Partition::byValue(x);
  RowMatrix keys(rows.size(), 2);
  for (Index i = 0; i < keys.rows(); ++i) keys.row(i) << equal.groupOf()[rows[i]], y[i];
  const int settings = Partition::byValue(keys.leftCols(1)).size();
  const int kinds = Partition::byValue(keys).size();
  const bool copied = settings > fewSettings && kinds <= mostKindsPerSetting * settings;
  return static_cast<double>(copied ? kinds : keys.rows());
}

template <class Choice>
Choice choiceFor(int input, const std::variant<Choice, std::vector<Choice>>& given) {
  const auto* each = std::get_if<std::vector<Choice>>(&given);
  return each ? (*each)[input] : std::get<Choice>(given);
}

}  // namespace

Restriction restrictionOf(const Options& options, int input) {
  return {choiceFor(input, options.shape), choiceFor(input, options.monotone)};
}

bool isAdaptive(const Options& options) {
  return options.kernel->isCubicSpline() && options.sparsity.empty() && !options.smoothness &&
         !options.refit;
}

Sample::Sample(const Rows& x, const Values& y, const Options& options, bool folded,
               const Clock& clock)
    : x_(x), options_(options) {
  const WeighedRows weighed(x.rows(), options.weights);
  rows_ = weighed.rows;
  domain_ = boundingBox(x, rows_);
  Vector weights(x.rows());
  weights(rows_) = weighed.weights / static_cast<double>(rows());
  clock.beat();
  if (folded) groupByFold(y);
  clock.beat();
  weights_ = weights(rows_);
  y_ = y(rows_);
  output_ = Scale::of(y_, weights_);
  // The path's errors are squares, and may be a few times the variance.
  constexpr double largestUnit = 1e150;
  if (output_.spread > largestUnit) {
    fail(ErrorCode::InvalidData,
         {"The square of y is beyond the range of a double. Rescale y toward 1."});
  }
  if (output_.spread == 0) output_.spread = 1;
  y_ = (y_.array() - output_.centre) / output_.spread;
  independentRows_ = folded ? countIndependent(x, rows_, y_) : static_cast<double>(rows());
  clock.beat();
  chooseInputs(weighed.rows);
  linear_ = linearPart(weights_);
}

LinearPart Sample::linearPart(const Vector& weights) const {
  Matrix covariates(rows(), options_.covariates.size());
  for (Index k = 0; k < covariates.cols(); ++k)
    covariates.col(k) = scaled(options_.covariates[k], column(options_.covariates[k]));
  return LinearPart(weights, covariates);
}

Matrix Sample::linearRegressors(const Rows& points) const {
  Matrix all = Matrix::Ones(points.rows(), linear_.size());
  for (Index k = 1; k < all.cols(); ++k) {
    const int input = options_.covariates[k - 1];
    all.col(k) = scaled(input, points.col(input));
  }
  return all;
}

void Sample::groupByFold(const Values& y) {
  Indices grouped;
  for (const Fold& fold : makeFolds(x_, y, rows_, foldCount, options_.seed)) {
    folds_.push_back({std::ssize(grouped), std::ssize(grouped) + std::ssize(fold.heldOut)});
    grouped.insert(grouped.end(), fold.heldOut.begin(), fold.heldOut.end());
  }
  if (!folds_.empty()) rows_ = std::move(grouped);
}

Vector Sample::column(int input) const {
  Vector values(rows());
  for (Index i = 0; i < rows(); ++i) values[i] = x_(rows_[i], input);
  return values;
}

Vector Sample::scaled(int input, const Vector& values) const {
  return (values.array() - domain_.lower[input]) / (width(input) > 0 ? width(input) : 1);
}

double Sample::covariateUnit(Index covariate) const {
  return unit() / width(options_.covariates[covariate]);
}

bool Sample::isLine(int input, const Axis& axis) const {
  return restriction(input).shape == Shape::Linear || axis.levels() == 2 ||
         options_.kernel->dimension() == 1;
}

void Sample::chooseInputs(const Indices& ascendingRows) {
  Indices varying;
  for (int j = 0; j < x_.cols(); ++j) {
    if (width(j) == infinity) {
      fail(ErrorCode::InvalidData,
           {"Column ", j, " of x spans more than the range of a double. Rescale it toward 1."});
    }
    const bool isCovariate = std::ranges::find(options_.covariates, j) != options_.covariates.end();
    if (width(j) > 0 && !isCovariate) varying.push_back(j);
  }
  // By the triangle inequality, one of equal inputs can carry their sum at no greater penalty.
  const auto scaledAt = [&](int row, int j) { return (x_(row, j) - domain_.lower[j]) / width(j); };
  std::vector<Fingerprint> prints;
  prints.reserve(varying.size());
  for (const int j : varying) prints.emplace_back(scaledAt(ascendingRows[0], j));
  for (const int row : ascendingRows) {
    for (std::size_t k = 0; k < varying.size(); ++k) prints[k].add(scaledAt(row, varying[k]));
  }
  RowMatrix fingerprints(varying.size(), 3);
  for (Index k = 0; k < fingerprints.rows(); ++k) {
    const Restriction asked = restriction(varying[k]);
    // A flag that rises is its opposite that falls.
    fingerprints.row(k) << prints[k].value(), static_cast<double>(asked.shape),
        (prints[k].isFlipped() ? -1 : 1) * asked.slopeSign() + 1;
  }
  const Partition equal = Partition::byValue(fingerprints);
  for (int group = 0; group < equal.size(); ++group)
    inputs_.push_back(varying[equal[group].front()]);
}

int Sample::rankWithin(double numbers) const {
  const auto rowCount = static_cast<double>(rows());
  const double inputs = std::max(1.0, static_cast<double>(inputs_.size()));
  // An input keeps rank·rows features, and a square matrix for its basis and for each frame.
  const double squares = static_cast<double>(folds_.size()) + 2;
  const double byMemory =
      (std::sqrt(rowCount * rowCount + 4 * squares * numbers / inputs) - rowCount) / (2 * squares);
  const double byEigenvectors = std::cbrt(mostRankCubes / (inputs * (squares - 1)));
  const double byProducts = std::sqrt(mostProducts / (inputs * rowCount));
  return static_cast<int>(std::min({byMemory, byEigenvectors, byProducts}));
}

void Sample::checkRank(int rank) const {
  const int most = rankWithin(mostNumbers);
  if (rank <= most) return;
  fail(ErrorCode::TooLarge,
       {"With ", rows(), " rows and ", blocks(), " inputs, rank can be at most ", most, ", but is ",
        rank, ". Give a lower rank, or use fewer rows or inputs."});
}

void Sample::addKernelBlock(Design& design, const Vector& values, const Clock& clock) {
  const Kernel& kernel = *options_.kernel;
  const Vector distinct = distinctValues(values);
  const int affordable = std::max(leastDefaultRank, rankWithin(defaultNumbers));
  const int usual = std::min(kernel.defaultRank(distinct.size(), isFolded()), affordable);
  const int rank = std::min(
      {options_.rank.value_or(usual), kernel.dimension(), static_cast<int>(distinct.size() - 1)});
  checkRank(rank);
  Basis basis(kernel, chooseKnots(distinct, rank), &clock);
  design.add(basis.at(kernel, values, &clock), {}, &clock);
  bases_.emplace_back(std::move(basis));
}

void Sample::addSplineBlock(Design& design, int input, const Clock& clock) {
  const Vector values = column(input);
  const Axis axis(values);
  const int usual = std::clamp(rankWithin(defaultNumbers), leastDefaultRank, defaultSplineKnots);
  const int rank = isLine(input, axis) ? 1 : options_.rank.value_or(usual);
  checkRank(rank);
  SplineBasis basis(axis, rank, width(input));
  design.add(basis.at(values, &clock), basis.normals(restriction(input)), &clock);
  bases_.emplace_back(std::move(basis));
}

void Sample::addBlock(Design& design, int input, bool screening, const Clock& clock) {
  if (screening) {
    const Vector values = column(input);
    addKernelBlock(design, Axis(values).positions(values), clock);
  } else if (restriction(input).isFree()) {
    addKernelBlock(design, scaled(input, column(input)), clock);
  } else {
    addSplineBlock(design, input, clock);
  }
}

Design Sample::design(bool screening, const Progress& progress) {
  constexpr int inputsPerStep = 100;
  const Interval kept = screening && !progress.expired() ? bulkOf(y_) : Interval{};
  Design design(y_.cwiseMax(kept.low).cwiseMin(kept.high), linear_, folds_);
  for (int block = 0; block < blocks() && !progress.expired(); ++block) {
    if (!finishes([&] { addBlock(design, inputs_[block], screening, progress); })) break;
    if ((block + 1) % inputsPerStep == 0) {
      progress.report({.phase = "input", .step = block + 1, .total = blocks()});
    }
  }
  design.compress(progress);
  return design;
}

Model Sample::restore(const Design& design, const BlockVector& solution) const {
  std::vector<Component> parts;
  Vector explained = Vector::Zero(rows());
  for (int k = 0; k < solution.size(); ++k) {
    const int block = solution.blocks[k];
    const Vector amounts = design[block].frames.back().directions * solution.of(k);
    Component& part = parts.emplace_back(Component{.input = inputs_[block]});
    if (const auto* basis = std::get_if<Basis>(&bases_[block])) {
      auto& sum = part.form.emplace<KernelSum>(basis->combine(amounts));
      sum.range = {domain_.lower[part.input], domain_.upper[part.input]};
    } else {
      part.form = std::get<SplineBasis>(bases_[block]).combine(amounts, restriction(part.input));
    }
    explained += part.values(*options_.kernel, column(part.input));
  }
  return assemble(std::move(parts), y_ - explained, linear_);
}

Model Sample::assemble(std::vector<Component> parts, const Vector& left,
                       const LinearPart& linear) const {
  Model model{.kernel = options_.kernel, .inputs = x_.cols()};
  const Vector coefficients = linear.coefficients(left);
  double level = coefficients[0];
  for (Index k = 0; k < std::ssize(options_.covariates); ++k) {
    const int input = options_.covariates[k];
    const double rise = coefficients[k + 1];
    model.covariates.push_back(
        {.input = input, .coefficient = rise != 0 ? rise * covariateUnit(k) : 0});
    if (rise == 0) continue;
    const Spline line{Vector::Constant(1, domain_.lower[input]),
                      Vector::Constant(1, rise / width(input))};
    parts.push_back({.input = input, .form = line});
  }

  Indices partOf(x_.cols(), -1);
  for (int k = 0; k < std::ssize(parts); ++k) partOf[parts[k].input] = k;
  for (const int k : partOf) {
    if (k < 0) continue;
    Component& part = model.components.emplace_back(std::move(parts[k]));
    const Scale scale = Scale::of(part.values(*model.kernel, column(part.input)), weights_);
    level += scale.centre;
    part.offset = unit() * (part.offset - scale.centre);
    part.size = unit() * scale.spread;
    auto* spline = std::get_if<Spline>(&part.form);
    Vector& numbers = spline ? spline->slopes : std::get<KernelSum>(part.form).coefficients;
    numbers *= unit();
    if (!numbers.allFinite()) failOutOfRange();
  }
  model.intercept = output_.centre + unit() * level;

  const auto isConcave = [&](int input) { return restriction(input).shape == Shape::Concave; };
  const auto isLinear = [&](int input) { return restriction(input).shape == Shape::Linear; };
  const auto concave = std::ranges::count_if(inputs_, isConcave);
  model.concave = concave > 0 && concave + std::ranges::count_if(inputs_, isLinear) == blocks();
  return model;
}

double Sample::meanSquare(const Vector& residuals) const {
  const Vector own = residuals(rows_);
  return (own / unit()).cwiseProduct(linear_.one()).squaredNorm();
}

}  // namespace convexreg::additive
