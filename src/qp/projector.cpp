#include "qp/projector.hpp"

#include "qp/interior.hpp"
#include "qp/sweeps.hpp"

// Costs are in rough nanoseconds of one desktop core; only their ratios matter.
namespace convexreg::qp {
namespace {

/// The most numbers that a factor may hold: 800 MB.
constexpr double largestFactor = 1e8;
/// More work than this on one sparse factor is never the cheapest way.
constexpr double mostFactorWork = 1e11;
/// A kept factor is given up only for a method that promises to be this many times cheaper.
constexpr double loyalty = 3;
/// A sparse factor shrinks as the cuts become local, so its last known work fades by this a round.
constexpr double fading = 0.6;
/// The interior-point method's steps, and the cost of one multiplication in its factor.
constexpr double usualSteps = 9;
constexpr double costPerWork = 0.15;

/// Of two entries of one normal.
double productsOf(const CutPool& pool) {
  const double entries = pool.entryCount();
  return entries * entries / pool.size() / 2;
}

}  // namespace

double Projector::pivotingCost() const {
  double active = 0;
  double fresh = 0;
  for (const Cut& cut : pool_.cuts) {
    active += cut.active ? 1 : 0;
    fresh += cut.fresh ? 1 : 0;
  }
  const double size = std::min<double>(active + 0.5 * fresh, pool_.dimension());
  if (size * size > largestFactor) return infinity;
  // Building the factor pays off over several rounds.
  const double steps = std::min(fresh, size) + (gram_ || qr_ ? 0 : 0.5 * size) + 1;
  const double perStep =
      conditioning_ != Conditioning::Good ? 2.0 * size * pool_.dimension() : 0.17 * size * size;
  return steps * (perStep + 2.0 * pool_.entryCount());
}

double Projector::orderingCost() const {
  return 30 * productsOf(pool_) + 100.0 * pool_.dimension();
}

double Projector::interiorCost() const {
  const double perStep = costPerWork * factorWork_ + productsOf(pool_) + 15.0 * pool_.entryCount() +
                         40.0 * pool_.dimension();
  return 1.3 * orderingCost() + usualSteps * perStep;
}

Elimination Projector::eliminate() {
  const double orderingWork = orderingCost() / (usualSteps * costPerWork);
  if (orderedWork_ < 3 * orderingWork) {
    Elimination pattern(pool_, placeOf_, orderedWork_ + orderingWork);
    if (pattern.work < infinity) return pattern;
  }
  placeOf_ = minimumDegreePlaces(pool_);
  Elimination pattern(pool_, placeOf_, mostFactorWork);
  orderedWork_ = pattern.work;
  return pattern;
}

bool Projector::sweepWithin(double budget, double accuracy, const Clock& clock) {
  const double most = std::min(budget / (1.8 * pool_.entryCount() + 19.0 * pool_.size()), 1e6);
  if (most < std::max(2 * sweepsNeeded_, 10.0)) return false;
  note("sweeps");
  sweepsNeeded_ = sweep(pool_, accuracy, static_cast<int>(most), clock);
  return sweepsNeeded_ < static_cast<int>(most);
}

bool Projector::qrFits() const {
  const double dimension = pool_.dimension();
  return dimension * std::min<double>(dimension, pool_.size()) <= largestFactor;
}

Outcome Projector::pivotOnQr(double accuracy, const Clock& clock) {
  if (!qrFits()) return Outcome::Stalled;
  note("qr");
  if (!qr_) qr_.emplace(pool_, QrBasis(pool_.dimension()));
  return qr_->project(accuracy, clock);
}

Outcome Projector::pivot(double accuracy, const Clock& clock) {
  if (conditioning_ != Conditioning::Good) return pivotOnQr(accuracy, clock);
  const Vector point = pool_.point;
  const std::vector<Cut> cuts = pool_.cuts;
  note("gram");
  if (!gram_) gram_.emplace(pool_, GramBasis(pool_));
  if (gram_->project(accuracy, clock) == Outcome::Solved) return Outcome::Solved;

  // The cuts are too ill-conditioned for R alone, so what it left is worthless. Choose again.
  pool_.point = point;
  pool_.cuts = cuts;
  gram_.reset();
  conditioning_ = Conditioning::Poor;
  return clock.expired() ? Outcome::Stalled : chooseAndProject(accuracy, clock);
}

Outcome Projector::chooseAndProject(double accuracy, const Clock& clock) {
  if (pool_.size() == 0) {
    pool_.point = pool_.target;
    return Outcome::Solved;
  }
  if (conditioning_ == Conditioning::Worst && qrFits()) return pivotOnQr(accuracy, clock);
  if ((gram_ || qr_) && pivotingCost() < loyalty * interiorCost()) return pivot(accuracy, clock);
  gram_.reset();
  qr_.reset();

  const double pivoting = pivotingCost();
  factorWork_ *= fading;
  const auto budget = [&] { return std::min(pivoting, interiorCost()); };
  if (sweepWithin(budget(), accuracy, clock)) return Outcome::Solved;
  if (interiorCost() < pivoting && !clock.expired()) {
    // The factor's work was known only for an earlier pool.
    Elimination pattern = eliminate();
    factorWork_ = pattern.entries <= largestFactor ? pattern.work : infinity;
    if (sweepWithin(budget(), accuracy, clock)) return Outcome::Solved;
    if (interiorCost() < pivoting) {
      note("interior");
      NormalEquations equations(pool_, std::move(pattern));
      if (followCentralPath(pool_, equations, accuracy, clock)) return Outcome::Solved;
    }
  }
  return clock.expired() || pivoting == infinity ? Outcome::Stalled : pivot(accuracy, clock);
}

Outcome Projector::project(double accuracy, const Clock& clock) {
  const Outcome outcome = chooseAndProject(accuracy, clock);
  for (Cut& cut : pool_.cuts) cut.fresh = false;
  return outcome;
}

bool Projector::escalate() {
  if (qr_ || conditioning_ == Conditioning::Worst || !qrFits()) return false;
  gram_.reset();
  conditioning_ = Conditioning::Worst;
  return true;
}

void Projector::forgetFactors() {
  for (Cut& cut : pool_.cuts) cut.fresh = true;
  gram_.reset();
  qr_.reset();
}

void Projector::note(std::string_view method) {
  if (std::ranges::count(methodsUsed_, method) == 0) methodsUsed_.push_back(method);
}

void Projector::dropIdleCuts(int patience) {
  const Indices placeOf = pool_.dropIdleCuts(patience);
  if (gram_) gram_->follow(placeOf);
  if (qr_) qr_->follow(placeOf);
}

}  // namespace convexreg::qp
