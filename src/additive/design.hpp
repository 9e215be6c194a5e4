#pragma once

#include "additive/linear_part.hpp"
#include "problem/progress.hpp"

namespace convexreg::additive {

/// Coordinates β for one input's functions, in which both norms are simple on a set of rows:
/// f = (features − mean)·directions·β has ‖f‖ₙ = ‖β‖ and ‖f‖_H = ‖roughness ∘ β‖.
struct Frame {
  Vector mean;
  Matrix directions;
  /// Ascending.
  Vector roughness;
  /// Of a shape's cone: β has no negative inner product with a column.
  Matrix normals;

  Index size() const { return roughness.size(); }
};

/// Rows from `begin` up to `end`.
struct Span {
  Index begin = 0;
  Index end = 0;

  Index size() const { return end - begin; }
};

/// One input's part of a Design.
struct Block {
  /// One basis function per column.
  Matrix features;
  /// One for each fold's training rows, and the last for all rows.
  std::vector<Frame> frames;
};

/// A least-squares problem whose columns come in blocks. Each row is multiplied by the root of its
/// weight, and the rows of a fold stand together. All folds share the features.
class Design {
 public:
  /// `folds` cover the rows in order, or there are none.
  Design(const Vector& y, LinearPart linear, std::vector<Span> folds);

  /// The normals of a cone bind the fit to all rows. The folds only choose penalties, without it.
  /// Given a clock, it may throw OutOfTime, and then adds nothing.
  void add(Matrix features, const Matrix& normals = {}, const Clock* clock = nullptr);
  /// Replaces each fold of a tall design by a few rows with the same inner products.
  void compress(const Progress& progress);

  int blocks() const { return static_cast<int>(blocks_.size()); }
  const Block& operator[](int block) const { return blocks_[block]; }
  const Vector& y() const { return y_; }
  /// The constant function.
  const Vector& one() const { return one_; }
  int folds() const { return static_cast<int>(folds_.size()); }
  /// The fold numbered `folds()` holds out nothing.
  Span heldOut(int fold) const { return fold < folds() ? folds_[fold] : Span{}; }

 private:
  Matrix compressed(Span rows, Index columns, const Clock& clock) const;

  LinearPart linear_;
  Vector one_;
  Vector y_;
  std::vector<Span> folds_;
  std::vector<Block> blocks_;
};

}  // namespace convexreg::additive
