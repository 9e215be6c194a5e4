#pragma once

#include "base/random.hpp"
#include "smooth/learner.hpp"

namespace convexreg {

/// How a sum gains a plane: in its one soft maximum, in its one nearly hard maximum, as a new soft
/// hinge, or as either of the soft kinds.
enum class GrowthRule { Planes, Facets, Hinges, Either };

/// The next number of planes to try: about a third more.
inline int nextPlaneCount(int planes) { return planes + std::max(1, (planes + 2) / 3); }

/// A sum of soft maxima, whose planes and softnesses are all learnt.
class SoftMaxima final : public Learner {
 public:
  /// One plane, not yet trained.
  explicit SoftMaxima(const Problem& problem);

  std::unique_ptr<Learner> clone() const override { return std::make_unique<SoftMaxima>(*this); }
  std::optional<ConvexFunction> function() const override;
  Lanes evaluate(const float* parameters, const Block& x, Block& jacobian,
                 bool derive) const override;

  bool hasLocalMinima() const override { return planeCount() > 1; }
  bool isLinear() const override { return planeCount() == 1; }

  /// Starts from a function. In each term but the first, the first plane is 0 unless slopes are
  /// limited.
  void assign(const ConvexFunction& function);
  /// Adds planes where the residuals bend up most, until there are `planes` or no room for more.
  void grow(const Batch& batch, int planes, GrowthRule growth, Random& random);
  /// Starts the prior afresh.
  void pool(Pooling pooling);
  void setSoftening(double power) { softening_ = power; }
  /// A hinge counts as one.
  int planeCount() const;

 private:
  /// A term's parameters: each plane's slopes and intercept, then a log softness if it bends.
  struct Slot {
    Index first;
    Index planes;
    /// With one more plane, which is 0. Beside a free linear term that loses nothing.
    bool anchored;

    bool isCurved() const { return anchored || planes > 1; }
    bool isHinge() const { return planes == (anchored ? 1 : 2); }
  };

  Lanes evaluateTerm(const Slot& slot, const float* parameters, const Block& x, Block& jacobian,
                     bool derive) const;
  /// The same for two planes, which take one exponential between them.
  Lanes evaluateHinge(const Slot& slot, const float* parameters, const Block& x, Block& jacobian,
                      bool derive) const;
  /// The parameter of each of a term's planes in one column; −1 for the anchor's.
  std::vector<Index> coefficientsOf(const Slot& slot, Index column) const;
  Index inputs() const { return slopeLimits_.lower.size(); }
  Index softnessOf(const Slot& slot) const { return slot.first + slot.planes * (inputs() + 1); }

  Box slopeLimits_;
  bool limited_;
  /// Then the maxima are hard, and their planes have no intercept.
  bool homogeneous_;
  std::vector<Slot> slots_;
};

}  // namespace convexreg
