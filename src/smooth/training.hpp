#pragma once

#include "smooth/cholesky.hpp"
#include "smooth/learner.hpp"
#include "smooth/smooth_loss.hpp"

namespace convexreg {

/// Levenberg–Marquardt steps on one learner, within the limits on its parameters.
class Training {
 public:
  Training(Learner& learner, const Batch& batch);

  /// Takes one step, after retuning the prior if asked to. Returns the gain in log likelihood.
  double step(bool retune);

  /// The whole fit at the batch's rows.
  const Block& fitted() const { return fitted_; }

  /// In multiply-adds of the Hessian, roughly.
  static double workPerStep(Index rows, Index parameters);

 private:
  /// The whole fit at a point. It leaves the first blocks' Jacobians there in `jacobians_`.
  Block evaluateAt(const Vector& point);
  /// The whole fit on one block, and if `derive` is set, its Jacobian.
  Lanes evaluateBlock(const float* point, Index block, Block& jacobian, bool derive) const;
  void linearise(const SmoothLoss::Derivatives& derivatives);
  void estimateNoise(const SmoothLoss::Derivatives& derivatives);
  void setPenalty();
  double penaltyAt(const Vector& parameters) const;
  double retunePrior();
  void setHessian(double damping);
  /// The minimum of the quadratic model within the limits, nearly.
  std::optional<Vector> proposal();

  Learner& learner_;
  const Batch& batch_;
  /// The learner's parameters, and then the covariates' coefficients.
  Vector point_;
  /// Whether the Jacobian is the same at every point.
  bool isLinear_;
  /// Most trial points are accepted, so their Jacobians are kept, as far as memory allows.
  std::vector<Block> jacobians_;
  /// The point that those belong to.
  Vector derivedAt_;
  /// Weighted Jacobians that are yet to be added to the Gram matrix.
  std::vector<Block> pending_;
  Block fitted_;
  double damping_;
  /// Of the loss: the Gauss–Newton Hessian, and minus the gradient.
  Matrix gram_;
  Vector descent_;
  /// The rows' weights in `gram_`.
  Block curvature_;
  /// The penalty is θᵀ·precision·θ/2 − drift·θ.
  Matrix precision_;
  Vector drift_;
  /// Of both, and damped.
  Matrix hessian_;
  Cholesky cholesky_;
};

}  // namespace convexreg
