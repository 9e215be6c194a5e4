#pragma once

#include "convexreg/types.hpp"

namespace convexreg {

/// A linear combination of parameters that the prior expects to be near 0.
struct Contrast {
  struct Addend {
    Index parameter;
    double factor;
  };
  std::vector<Addend> addends;
  /// The parameter, a log softness, in whose units the contrast is partly measured; or −1.
  Index scale = -1;

  double of(const Vector& parameters) const;
};

/// Each of some parameters by itself. Index −1 is left out.
std::vector<Contrast> singles(const std::vector<Index>& parameters);
Contrast meanOf(const std::vector<Index>& parameters);
/// Orthonormal contrasts of some parameters against their mean. Index −1 stands for a fixed 0.
std::vector<Contrast> deviations(const std::vector<Index>& parameters, Index scale = -1);

/// Which contrasts share a variance: all of a kind, those of one input, or none. Or else the inputs
/// are alike: their mean has one variance, and their differences from it a far smaller one.
enum class Pooling { Shared, ByInput, Sparse, Alike };

/// A normal prior whose variances are learnt from the data, so that no penalty needs a grid search.
class Prior {
 public:
  /// Adds a group of contrasts that share a variance. Groups must be linearly independent.
  void add(std::vector<Contrast> contrasts, double variance);
  /// Adds contrasts whose variance is known.
  void addFixed(std::vector<Contrast> contrasts, double variance);
  /// Adds one list of contrasts for each input. Lists that are alike are equally long, or empty.
  void add(std::vector<std::vector<Contrast>> byInput, Pooling pooling, double variance);

  /// Adds `noise` times the prior's precision to a matrix.
  void addPrecision(double noise, Matrix& matrix) const;
  /// For each log softness, the sum of the squared, standardised contrasts that it scales.
  Vector scaledEnergy(const Vector& parameters) const;
  /// MacKay's step toward the variances of largest marginal likelihood. Returns roughly how much
  /// the log likelihood gains.
  double retune(const Vector& parameters, const Matrix& covariance);

 private:
  void addAlike(std::vector<std::vector<Contrast>> byInput, double variance);

  struct Group {
    std::vector<Contrast> contrasts;
    double variance;
    /// How much evidence a group needs before it is left free.
    double sparsity = 0;
    bool fixed = false;
  };
  std::vector<Group> groups_;
};

}  // namespace convexreg
