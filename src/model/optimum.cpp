#include "convexreg/optimum.hpp"

#include "base/error.hpp"
#include "model/minimise.hpp"

namespace convexreg {
namespace {

/// An interior-point method ends within this share of a side from the faces that bind.
constexpr double nearFace = 1e-7;
/// Moving onto such a face may cost this share of the value.
constexpr double valueRounding = 1e-12;

double valueAt(const Model& model, const Vector& point) {
  return model.predict(Eigen::Map<const RowMatrix>(point.data(), 1, point.size()))[0];
}

}  // namespace

void checkSearchBox(const Box& box, Index inputs) {
  if (box.lower.size() != inputs || box.upper.size() != inputs) {
    fail(ErrorCode::InvalidOption,
         {"lower and upper have ", box.lower.size(), " and ", box.upper.size(),
          " values. Give one per input: ", inputs, "."});
  }
  for (Index j = 0; j < inputs; ++j) {
    if (box.lower[j] <= box.upper[j] && std::isfinite(box.upper[j] - box.lower[j])) continue;
    fail(ErrorCode::InvalidOption, {"lower and upper are ", box.lower[j], " and ", box.upper[j],
                                    " for input ", j, ". Give finite ends, the lower one first."});
  }
}

Optimum optimum(const Model& model, const Box& box) {
  checkSearchBox(box, model.inputs());
  Vector middle(model.inputs());
  for (Index j = 0; j < middle.size(); ++j) {
    middle[j] = model.domain.lower[j] / 2 + model.domain.upper[j] / 2;
  }
  // The floor moves no minimum, and neither does a covariate's positive factor.
  Optimum best{.point = minimiseOnBox(model.convex.terms, box, middle)};
  best.value = valueAt(model, best.point);
  const auto tryMove = [&](Index input, double to, double allowedLoss) {
    Vector point = best.point;
    point[input] = to;
    const double value = valueAt(model, point);
    if (signOf(model.shape) * (value - best.value) <= allowedLoss) best = {point, value};
  };
  for (Index j = 0; j < middle.size(); ++j) {
    for (const double face : {box.lower[j], box.upper[j]}) {
      if (std::abs(best.point[j] - face) > nearFace * (box.upper[j] - box.lower[j])) continue;
      tryMove(j, face, valueRounding * std::abs(best.value));
    }
  }
  if (!model.multiplicative) return best;
  for (const Covariate& covariate : model.covariates) {
    tryMove(covariate.input, box.lower[covariate.input], 0);
    tryMove(covariate.input, box.upper[covariate.input], 0);
  }
  return best;
}

}  // namespace convexreg
