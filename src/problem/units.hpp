#pragma once

#include "convexreg/model.hpp"
#include "problem/columns.hpp"
#include "problem/problem.hpp"
#include "problem/weighed.hpp"

namespace convexreg {

/// The way from the caller's checked data to a Problem, and back. It mirrors a concave fit,
/// standardises, and leaves out rows of weight 0, inputs whose slope can only be 0, and covariates
/// that the other inputs explain.
class Units {
 public:
  /// A clock only keeps its heartbeat.
  Units(const Rows& x, const Values& y, const Options& options, const Clock* clock = nullptr);

  /// Takes the constructor's arguments again, so that neither they nor the result are kept here.
  Problem standardise(const Rows& x, const Values& y, const Options& options) const;

  /// The inputs of f, and the covariates.
  RowMatrix standardisePoints(const Rows& points) const { return inputs_.standardise(points); }
  RowMatrix standardiseCovariates(const Rows& points) const {
    return covariates_.standardise(points);
  }
  /// The caller's change in y, for each unit of standardised y.
  double outputUnit() const { return output_.spread; }
  /// The caller's loss of a row, for each unit of standardised loss.
  double lossUnit() const;
  /// From the caller's value at each row to the Problem's.
  Vector standardiseOutputs(const Values& values) const;
  /// The covariates that were left out. Their coefficients are 0.
  const Indices& explained() const { return explained_; }

  Model restoreModel(const Estimate& estimate) const;
  Report restoreReport(const Estimate& estimate) const;
  /// A listener for the Problem's steps, which tells the caller's. It refers to both.
  Listener restoring(const Listener& listener) const;

 private:
  void scaleInputs(const Rows& x, const Options& options, const Clock* clock);
  void scaleOutput(const Values& y, const Options& options);
  void scaleCovariates(const Rows& x, const Options& options);

  Step restore(Step step) const;
  /// `unit` is the caller's value of f for each unit of the Problem's.
  Planes restore(const Planes& planes, double unit) const;
  /// Sets the model's covariates, and returns that unit, which factors can change.
  double restoreCovariates(const Estimate& estimate, Model& model) const;

  Shape shape_;
  LossKind loss_;
  bool homogeneous_;
  Index rowCount_;
  WeighedRows weighed_;
  Box domain_;
  Box slopeLimits_;
  Interval range_;
  Columns inputs_;
  Scale output_;
  double kinkTolerance_ = 0;
  Indices givenCovariates_;
  Columns covariates_;
  Indices explained_;
};

}  // namespace convexreg
