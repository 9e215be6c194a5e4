#include "convexreg/model.hpp"

#include "base/checks.hpp"
#include "base/error.hpp"
#include "model/predictions.hpp"

namespace convexreg {

Vector predictionsFrom(const Model& model, const Rows& x, Vector values) {
  if (model.multiplicative) values.array() *= model.factors(x).array();
  const double sign = signOf(model.shape);
  for (Index i = 0; i < values.size(); ++i) {
    if (!std::isfinite(values[i])) {
      fail(ErrorCode::InvalidData, {"The model's value at x[", i,
                                    "] is beyond the range of a double. Use a nearer point."});
    }
    // Adding 0 turns −0 into 0.
    values[i] = sign * values[i] + 0.0;
  }
  return values;
}

Vector Model::predict(const Rows& x) const {
  checkPoints(x, inputs(), "x");
  return predictionsFrom(*this, x, convex.values(x));
}

Vector Model::factors(const Rows& x) const {
  Vector result = Vector::Ones(x.rows());
  for (Index i = 0; multiplicative && i < x.rows(); ++i) {
    double exponent = 0;
    for (const Covariate& z : covariates) exponent += z.coefficient * (x(i, z.input) - z.origin);
    result[i] = std::exp(exponent);
  }
  return result;
}

}  // namespace convexreg
