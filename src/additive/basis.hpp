#pragma once

#include "additive/axis.hpp"
#include "additive/cone.hpp"
#include "additive/timing.hpp"

// Given a clock, these may throw OutOfTime.
namespace convexreg::additive {

/// `rank` + 1 knots from 0 to 1, or all the ascending `distinct` values if there are no more.
/// They are spread half by count and half by distance, to serve skewed inputs and their tails.
Vector chooseKnots(const Vector& distinct, int rank);

/// Functions of one scaled input that are orthonormal in the kernel's norm (the Nyström method).
/// They span K(·, t) − K(·, 0) over the knots t. As constants are free, that holds the exact
/// minimiser if every value is a knot.
class Basis {
 public:
  /// The first knot is 0. Those that add only rounding are left out.
  Basis(const Kernel& kernel, const Vector& knots, const Clock* clock = nullptr);

  Index size() const { return knots_.size(); }
  /// One function per column, each up to a constant.
  Matrix at(const Kernel& kernel, const Vector& scaled, const Clock* clock = nullptr) const;
  /// The knots and coefficients of a sum of the functions.
  KernelSum combine(Vector amounts) const;

 private:
  Vector knots_;
  /// The Cholesky factor of the knots' Gram matrix, transposed.
  Matrix factor_;
};

/// For an input with a restriction: quadratic splines that are orthonormal in the norm of
/// sobolev2, f′(0)² + ∫f″². Each is a line, or bends between two neighbouring knots.
class SplineBasis {
 public:
  SplineBasis(const Axis& axis, Index knots, double domainWidth);

  /// One function per column, at values of the input.
  Matrix at(const Vector& values, const Clock* clock = nullptr) const;
  Matrix normals(Restriction restriction) const;
  Spline combine(const Vector& amounts, Restriction restriction) const;

 private:
  Axis axis_;
  Vector knots_;
  Matrix slopes_;
};

}  // namespace convexreg::additive
