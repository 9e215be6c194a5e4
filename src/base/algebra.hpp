#pragma once

#include <optional>

#include "convexreg/types.hpp"

// Eigen's decompositions, each compiled once: they are slow to build and large in WebAssembly.
namespace convexreg {

/// matrix = vectors · diag(values) · vectorsᵀ, with the values ascending.
struct Spectrum {
  Vector values;
  Matrix vectors;
};

/// Both read only the lower triangle.
Spectrum symmetricSpectrum(const Matrix& matrix);
/// Empty unless the matrix is positive definite.
std::optional<Vector> solvePositiveDefinite(const Matrix& matrix, const Vector& right);

}  // namespace convexreg
