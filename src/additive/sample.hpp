#pragma once

#include "additive/basis.hpp"
#include "additive/descent.hpp"
#include "convexreg/additive.hpp"
#include "problem/units.hpp"

namespace convexreg::additive {

/// Whether the options leave the smoothness to each component.
bool isAdaptive(const Options& options);
Restriction restrictionOf(const Options& options, int input);

/// The way from the caller's checked data to a Design, and back. It standardises y, scales the
/// inputs, and leaves out rows of weight 0 and inputs that are constant or repeat an earlier one.
/// `x` and the options must outlive it.
class Sample {
 public:
  Sample(const Rows& x, const Values& y, const Options& options, bool folded, const Clock& clock);

  /// If time runs out, the design lacks the later inputs. One that only screens has no shapes and
  /// no stray y, and each input's positions on its Axis in place of its values.
  Design design(bool screening, const Progress& progress);

  const Options& options() const { return options_; }
  Index rows() const { return std::ssize(rows_); }
  /// Copies of a row count once.
  double independentRows() const { return independentRows_; }
  bool isFolded() const { return !folds_.empty(); }
  const Box& domain() const { return domain_; }
  /// The caller's y, for each unit of the design's.
  double unit() const { return output_.spread; }
  /// The same for a covariate's coefficient.
  double covariateUnit(Index covariate) const;
  const Vector& y() const { return y_; }
  const Vector& weights() const { return weights_; }
  const LinearPart& linearPart() const { return linear_; }
  /// For other weights, which sum to 1.
  LinearPart linearPart(const Vector& weights) const;
  /// What its coefficients multiply, at other points.
  Matrix linearRegressors(const Rows& points) const;

  /// The inputs that may get a component, covariates apart.
  int blocks() const { return static_cast<int>(inputs_.size()); }
  int inputOf(int block) const { return inputs_[block]; }
  Vector column(int input) const;
  Restriction restriction(int input) const { return restrictionOf(options_, input); }
  bool isLine(int input, const Axis& axis) const;

  Model restore(const Design& design, const BlockVector& solution) const;
  /// From components in the design's units of y. The constant and the covariates fit `left`.
  Model assemble(std::vector<Component> parts, const Vector& left, const LinearPart& linear) const;
  /// The weighted mean square of the caller's residuals, in the design's units.
  double meanSquare(const Vector& residuals) const;

 private:
  void groupByFold(const Values& y);
  void chooseInputs(const Indices& ascendingRows);
  double width(int input) const { return domain_.upper[input] - domain_.lower[input]; }
  Vector scaled(int input, const Vector& values) const;
  /// The highest rank at which the bases fit in so many numbers, and take minutes at most.
  int rankWithin(double numbers) const;
  void checkRank(int rank) const;
  void addKernelBlock(Design& design, const Vector& values, const Clock& clock);
  void addSplineBlock(Design& design, int input, const Clock& clock);
  void addBlock(Design& design, int input, bool screening, const Clock& clock);

  const Rows& x_;
  const Options& options_;
  Indices rows_;
  std::vector<Span> folds_;
  double independentRows_ = 0;
  /// These follow `rows_`. The weights sum to 1.
  Vector weights_;
  Vector y_;
  LinearPart linear_{Vector()};
  Scale output_;
  Box domain_;
  /// Per block.
  Indices inputs_;
  std::vector<std::variant<Basis, SplineBasis>> bases_;
};

}  // namespace convexreg::additive
