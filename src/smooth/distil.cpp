#include "smooth/distil.hpp"

#include "model/kernel.hpp"
#include "smooth/limits.hpp"
#include "smooth/pursuit.hpp"
#include "smooth/soft_maxima.hpp"
#include "smooth/training.hpp"

namespace convexreg {
namespace {

/// A sum of hinges that misses by so many tolerances is far off.
constexpr double farOff = 2;
/// The size of a copy.
constexpr Index leastPlanes = 4;
constexpr Index basePlanes = 8;
constexpr double planesPerRootRow = 1.2;
constexpr Index mostParameters = 200;
constexpr Index manyRows = 10'000;
constexpr Index mostParametersOfManyRows = 500;
/// The probes. Past three inputs, they lie farther apart.
constexpr Index probesPerParameter = 6;
constexpr Index mostNarrowWidth = 4;
constexpr Index wideProbesPerParameter = 10;
constexpr Index mostRowsAsProbes = 5000;
/// The hinges on offer: so many along the inputs, and so many between tangents.
constexpr Index axisHinges = 52;
constexpr int tangentPairs = 120;
/// A copy is trained in bouts, while each leaves at most this share of the error.
constexpr double mostSteps = 32;
constexpr int stepsPerBout = 4;
constexpr double slowProgress = 0.9;
constexpr double leastGainPerProbe = 0.001;
/// Tangents are softened by this share of their mean distance from the original.
constexpr double softnessPerGap = 0.7;

/// At most `count` of the probes' tangents. Each is that of the probe which lies highest above
/// those before it.
Planes fewTangents(Planes tangents, const Batch& probes, Index count) {
  constexpr double negligibleGap = 1e-5;
  const Problem& drawn = probes.problem;
  Indices chosen;
  Vector gaps = Vector::Constant(drawn.rows(), infinity);
  for (int row = 0; std::ssize(chosen) < count && gaps.maxCoeff(&row) > negligibleGap;) {
    chosen.push_back(row);
    const Vector rests = drawn.y - drawn.x * tangents.slopes.row(row).transpose();
    // Where the original is not convex, one tangent could otherwise hide all the rest.
    tangents.intercepts[row] = rests.minCoeff();
    gaps = gaps.array().min((rests.array() - tangents.intercepts[row]) / probes.spreads.array());
    gaps[row] = 0;
  }
  return {tangents.slopes(chosen, Eigen::placeholders::all), tangents.intercepts(chosen)};
}

class Distiller {
 public:
  Distiller(const Original& original, const Frame& frame, const DistilOptions& options,
            const Progress& progress)
      : original_(original),
        frame_(frame),
        options_(options),
        progress_(progress),
        random_(options.seed),
        width_(frame.rounded().inputs() + 1),
        mostPlanes_(affordablePlanes()),
        probes_(probesOf(original, frame, probeCount(), random_)) {}

  Distilled run() {
    trySumOfHinges();
    // Hinges make bowls and ridges well, but only a maximum of many planes has corners.
    if (best_.error > farOff * options_.tolerance && !isDone()) tryTangents();
    return best_;
  }

 private:
  /// More rows make a better original, which takes more planes to copy.
  Index affordablePlanes() const {
    const Index rows = frame_.rounded().rows();
    const Index parameters = rows > manyRows ? mostParametersOfManyRows : mostParameters;
    const Index useful = basePlanes + static_cast<Index>(planesPerRootRow * std::sqrt(rows));
    return std::min(std::max(parameters / width_, leastPlanes), useful);
  }

  Index probeCount() const {
    const Index perParameter =
        width_ > mostNarrowWidth ? wideProbesPerParameter : probesPerParameter;
    const Index rows = std::min<Index>(frame_.rounded().rows(), mostRowsAsProbes);
    return std::max(rows, perParameter * width_ * mostPlanes_);
  }

  bool isDone() const { return best_.error < options_.tolerance || progress_.expired(); }

  /// Keeps a function if it is the best yet, and returns its error.
  double offer(ConvexFunction function) {
    keepBounds(probes_.problem, function);
    Block misses = probes_.y;
    for (const Term& term : function.terms) misses -= valuesOf(term, probes_.x);
    const double error =
        (misses * probes_.perSpread).square().sum() / static_cast<double>(probes_.problem.rows());
    if (error < best_.error || best_.function.terms.empty()) best_ = {std::move(function), error};
    return error;
  }

  /// Trains in bouts, for as long as the next may well bring the copy within reach.
  void train(const ConvexFunction& start) {
    SoftMaxima copy(probes_.problem);
    copy.setSoftening(0);
    copy.assign(start);
    const double gain = leastGainPerProbe * static_cast<double>(probes_.problem.rows());
    double error = infinity;
    // Each of the two kinds of copy may take half.
    const double affordable =
        options_.mostWork / 2 / Training::workPerStep(probes_.problem.rows(), copy.size());
    for (int steps = 0; steps < std::min(affordable, mostSteps) && !isDone();) {
      steps += copy.train(probes_, {.steps = stepsPerBout, .gain = gain}, progress_).steps;
      const double before = std::exchange(error, offer(*copy.function()));
      if (error > slowProgress * before || error * std::pow(error / before, 2) > best_.error) break;
    }
  }

  void trySumOfHinges() {
    const Bounds& bounds = probes_.problem.bounds;
    const auto knots =
        static_cast<int>(std::max<Index>(2, axisHinges / (width_ == 2 ? 1 : width_)));
    std::vector<Term> terms = hingesFor(original_, frame_, probes_, knots, tangentPairs, random_);
    terms.insert(terms.end(), options_.terms.begin(), options_.terms.end());
    const ConvexFunction sum =
        pursue(probes_, terms, {options_.tolerance / 2, options_.formulaSize, mostPlanes_});
    offer(sum);
    train(anchored(
        sum, bounds.limitsSlopes() ? std::optional(changesWithin(bounds.slope)) : std::nullopt));
  }

  void tryTangents() {
    const Index count = std::min(mostPlanes_, options_.formulaSize / (3 * width_));
    const Problem& drawn = probes_.problem;
    Planes planes = fewTangents(tangentsAt(drawn.x, original_, frame_), probes_, count);
    const Vector gaps = (drawn.y - highest(planes, drawn.x).value).cwiseAbs();
    const double gap = gaps.dot(probes_.precisions) / probes_.precisions.sum();
    train({.terms = {{std::move(planes), softnessPerGap * gap + 1e-4}}});
  }

  const Original& original_;
  const Frame& frame_;
  const DistilOptions& options_;
  const Progress& progress_;
  Random random_;
  Index width_;
  Index mostPlanes_;
  Batch probes_;
  Distilled best_;
};

}  // namespace

Distilled distil(const Original& original, const Frame& frame, const DistilOptions& options,
                 const Progress& progress) {
  return Distiller(original, frame, options, progress).run();
}

}  // namespace convexreg
