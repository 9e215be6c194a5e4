#pragma once

#include "additive/adaptive/averaging.hpp"
#include "additive/linear_part.hpp"
#include "additive/spline.hpp"
#include "additive/timing.hpp"

namespace convexreg::additive {

/// One spline of a Backfit. Vectors over the rows are weighed, and have no linear part.
class SplineTerm {
 public:
  /// The linear part must outlive it. Throws OutOfTime.
  SplineTerm(SplineMap map, Restriction restriction, const LinearPart& linear, const Clock& clock);

  const SplineMap& map() const { return map_; }
  Index size() const { return map_.knots().size(); }
  const Matrix& gram() const { return gram_; }
  Vector values(const Values& someSlopes) const {
    return linear_->remainder(map_.values(someSlopes));
  }
  Vector correlate(const Vector& rows) const {
    return map_.correlate(rows.cwiseProduct(linear_->one()));
  }

  void startSmooth();
  /// Sets all that follows from the residual with this term taken out.
  void refit(const Vector& residual, double noise);
  /// On each row, the variance of functions whose slopes have this covariance. What time leaves
  /// undone is spread evenly over the rows.
  Vector variances(const Matrix& covariance, const Clock& clock) const;
  /// The posterior's covariance, over the noise.
  Matrix spread() const { return posterior.smoother + posterior.disagreement; }

  bool included = false;
  /// Whether it is a line for an input's strays, and so says nothing of how many inputs matter.
  bool ofStrays = false;
  Vector slopes;
  Posterior posterior;
  /// The posterior's smoother, kept to the face of the cone on which the slopes lie.
  Matrix smoother;

 private:
  void projectOntoCone();

  SplineMap map_;
  Restriction restriction_;
  const LinearPart* linear_;
  Matrix gram_;
  /// Absent if the linear part explains every spline.
  std::optional<ModelAverage> average_;
  Indices active_;
};

}  // namespace convexreg::additive
