#pragma once

#include "additive/adaptive/backfit.hpp"
#include "additive/sample.hpp"

namespace convexreg::additive {

/// One input's terms in a Backfit, and the component that they make. The sample must outlive it.
///
/// Strays take no part in the input's spline: they stand at its median. Those at each end get a
/// line of their own, which the component then follows as far as its restriction allows.
class InputTerms {
 public:
  InputTerms(const Sample& sample, int input);

  /// On the rows, or at other points.
  Vector scaled() const { return axis_.scaled(sample_->column(input_)); }
  Vector scaled(const Rows& points) const { return axis_.scaled(points.col(input_)); }
  /// The place of its spline among the terms.
  int place() const { return place_; }

  /// A `promising` spline starts as included. Throws OutOfTime.
  void addTo(std::vector<SplineTerm>& terms, const LinearPart& linear, bool promising,
             const Clock& clock);
  /// In the sample's units of y.
  Component component(const Backfit& backfit) const;

 private:
  /// The sides are 0 for the low end and 1 for the high one.
  double farthest(int side) const;
  double valueAt(const Component& part, double x) const;
  void turnBeyond(Component& part, int side, const Backfit& backfit) const;

  const Sample* sample_;
  int input_;
  Axis axis_;
  int place_ = -1;
  /// The places of the strays' lines, or −1.
  std::array<int, 2> strays_{-1, -1};
};

}  // namespace convexreg::additive
