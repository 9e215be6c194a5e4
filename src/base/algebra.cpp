#include "base/algebra.hpp"

#include <Eigen/Cholesky>
#include <Eigen/Eigenvalues>

namespace convexreg {

Spectrum symmetricSpectrum(const Matrix& matrix) {
  const Eigen::SelfAdjointEigenSolver<Matrix> solver(matrix);
  return {.values = solver.eigenvalues(), .vectors = solver.eigenvectors()};
}

std::optional<Vector> solvePositiveDefinite(const Matrix& matrix, const Vector& right) {
  const Eigen::LLT<Matrix> factor(matrix);
  if (factor.info() != Eigen::Success) return std::nullopt;
  return factor.solve(right);
}

}  // namespace convexreg
