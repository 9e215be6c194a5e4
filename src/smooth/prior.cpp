#include "smooth/prior.hpp"

#include <algorithm>
#include <numeric>

namespace convexreg {
namespace {

/// The evidence that a contrast of a sparse prior needs, in degrees of freedom.
constexpr double sparsity = 0.6;
/// Inputs that are alike start all but tied. The data can loosen them.
constexpr double alikeVarianceShare = 1e-5;
/// One step moves a variance by at most these factors, and within these limits.
constexpr double mostShrinking = 30;
constexpr double mostGrowth = 100;
constexpr Interval varianceLimits{1e-14, 1e8};
/// Degrees of freedom below which the prior alone holds a group.
constexpr double leastDetermined = 0.01;

double varianceOf(const Contrast& contrast, const Matrix& covariance) {
  double sum = 0;
  for (const auto& [column, right] : contrast.addends) {
    for (const auto& [row, left] : contrast.addends) sum += left * right * covariance(row, column);
  }
  return sum;
}

}  // namespace

double Contrast::of(const Vector& parameters) const {
  double sum = 0;
  for (const auto& [parameter, factor] : addends) sum += factor * parameters[parameter];
  return sum;
}

std::vector<Contrast> singles(const std::vector<Index>& parameters) {
  std::vector<Contrast> contrasts;
  for (const Index p : parameters) {
    if (p >= 0) contrasts.push_back({{{p, 1}}});
  }
  return contrasts;
}

Contrast meanOf(const std::vector<Index>& parameters) {
  Contrast mean;
  for (const Index p : parameters) {
    mean.addends.push_back({p, 1 / static_cast<double>(parameters.size())});
  }
  return mean;
}

std::vector<Contrast> deviations(const std::vector<Index>& parameters, Index scale) {
  // Helmert's: each parameter against the mean of those before it.
  std::vector<Contrast> contrasts;
  for (Index k = 1; k < std::ssize(parameters); ++k) {
    const auto before = static_cast<double>(k);
    const double unit = 1 / std::sqrt(before * (before + 1));
    Contrast contrast{.scale = scale};
    for (Index l = 0; l <= k; ++l) {
      if (parameters[l] < 0) continue;
      contrast.addends.push_back({parameters[l], l < k ? -unit : before * unit});
    }
    contrasts.push_back(std::move(contrast));
  }
  return contrasts;
}

void Prior::add(std::vector<Contrast> contrasts, double variance) {
  if (!contrasts.empty()) groups_.push_back({std::move(contrasts), variance});
}

void Prior::addFixed(std::vector<Contrast> contrasts, double variance) {
  groups_.push_back({.contrasts = std::move(contrasts), .variance = variance, .fixed = true});
}

void Prior::addAlike(std::vector<std::vector<Contrast>> byInput, double variance) {
  std::erase_if(byInput, [](const std::vector<Contrast>& list) { return list.empty(); });
  if (byInput.empty()) return;
  std::vector<Index> inputs(byInput.size());
  std::iota(inputs.begin(), inputs.end(), 0);
  const auto across = [&](const std::vector<Contrast>& mixtures) {
    std::vector<Contrast> mixed;
    for (const Contrast& mixture : mixtures) {
      for (std::size_t k = 0; k < byInput[0].size(); ++k) {
        Contrast& contrast = mixed.emplace_back();
        for (const auto& [input, share] : mixture.addends) {
          for (const auto& [parameter, factor] : byInput[input][k].addends) {
            contrast.addends.push_back({parameter, share * factor});
          }
        }
      }
    }
    return mixed;
  };
  add(across({meanOf(inputs)}), variance);
  add(across(deviations(inputs)), alikeVarianceShare * variance);
}

void Prior::add(std::vector<std::vector<Contrast>> byInput, Pooling pooling, double variance) {
  if (pooling == Pooling::Alike) return addAlike(std::move(byInput), variance);
  std::vector<Contrast> all;
  for (std::vector<Contrast>& contrasts : byInput) {
    if (pooling == Pooling::ByInput && !contrasts.empty()) {
      groups_.push_back({std::move(contrasts), variance});
      continue;
    }
    for (Contrast& contrast : contrasts) {
      if (pooling == Pooling::Shared) {
        all.push_back(std::move(contrast));
      } else {
        groups_.push_back(
            {.contrasts = {std::move(contrast)}, .variance = variance, .sparsity = sparsity});
      }
    }
  }
  add(std::move(all), variance);
}

void Prior::addPrecision(double noise, Matrix& matrix) const {
  for (const Group& group : groups_) {
    const double precision = noise / group.variance;
    for (const Contrast& contrast : group.contrasts) {
      for (const auto& [column, right] : contrast.addends) {
        for (const auto& [row, left] : contrast.addends) {
          matrix(row, column) += precision * left * right;
        }
      }
    }
  }
}

Vector Prior::scaledEnergy(const Vector& parameters) const {
  Vector energy = Vector::Zero(parameters.size());
  for (const Group& group : groups_) {
    for (const Contrast& contrast : group.contrasts) {
      const double value = contrast.of(parameters);
      if (contrast.scale >= 0) energy[contrast.scale] += value * value / group.variance;
    }
  }
  return energy;
}

double Prior::retune(const Vector& parameters, const Matrix& covariance) {
  double gain = 0;
  for (Group& group : groups_) {
    if (group.fixed) continue;
    double squares = 0;
    // How many of the contrasts the data determine, rather than the prior.
    double determined = 0;
    for (const Contrast& contrast : group.contrasts) {
      const double value = contrast.of(parameters);
      squares += value * value;
      determined += std::max(0.0, 1 - varianceOf(contrast, covariance) / group.variance);
    }
    // A group that the prior alone holds is tight enough, and can still come back.
    const double least =
        determined < leastDetermined ? group.variance : group.variance / mostShrinking;
    const double wanted = squares / (determined + group.sparsity + 1e-9);
    const double variance =
        std::clamp(wanted, std::max(least, varianceLimits.low), group.variance * mostGrowth);
    const double change = std::log(variance / group.variance);
    gain += determined * change * change / 4;
    group.variance = std::min(variance, varianceLimits.high);
  }
  return gain;
}

}  // namespace convexreg
