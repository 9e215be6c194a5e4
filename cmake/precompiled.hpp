// What nearly every source parses and instantiates, which is half the cost of compiling it.
#pragma once

#include <algorithm>
#include <array>
#include <chrono>
#include <functional>
#include <memory>
#include <numeric>
#include <optional>
#include <span>
#include <string>
#include <variant>

#include "convexreg/model.hpp"
#include "convexreg/report.hpp"

namespace convexreg::precompiled {

// Nothing calls these. They make the compiler keep the commonest templates in the header.
inline double vectors(Vector& v, const Vector& c, const Values& values, const Indices& indices) {
  v = Vector::Zero(1);
  v = Vector::Ones(1);
  v += c;
  v -= 2.0 * c;
  v += 2.0 * c;
  v *= 2.0;
  v /= 2.0;
  v.setZero();
  v.conservativeResize(1);
  v.head(1) = c.tail(1);
  v.array() -= 1.0;
  const std::array<Vector, 13> made{c - c,
                                    c + c,
                                    -c,
                                    2.0 * c,
                                    c / 2.0,
                                    c.cwiseProduct(c),
                                    c.cwiseQuotient(c),
                                    c.cwiseAbs(),
                                    c.cwiseMax(0.0),
                                    c.cwiseMin(c),
                                    c.array() - 1.0,
                                    c(indices),
                                    values};
  const Values view = c;
  const bool any = c.array().isFinite().any() || c.allFinite() || (c.array() > 0.0).any();
  return any ? c.dot(c) + c.sum() + c.norm() + c.squaredNorm() + c.maxCoeff() + c.minCoeff() +
                   c.cwiseAbs2().dot(c) + c.cwiseAbs().maxCoeff()
             : view[0] + made[0][0];
}

inline double matrices(Matrix& m, const Matrix& c, RowMatrix& r, const RowMatrix& x,
                       const Rows& rows, Vector& v, const Vector& u) {
  m = Matrix::Zero(1, 1);
  r = RowMatrix::Zero(1, 1);
  m.col(0) = u;
  r.row(0) = u;
  r.row(0) = x.row(0);
  r.row(0) = rows.row(0);
  v = c * u;
  v = c.transpose() * u;
  const std::array<Vector, 4> made{c.col(0), x.row(0), x.col(0), rows.col(0)};
  const Rows view = x;
  return x.row(0).dot(u) + x.row(0).dot(x.row(0)) + c.col(0).dot(u) + m(0, 0) + c(0, 0) + r(0, 0) +
         x(0, 0) + view(0, 0) + made[0][0];
}

inline void containers(Options& options, Report& report, Step& step, Model& model, Indices& indices,
                       std::vector<double>& numbers) {
  options = Options(options);
  report = Report(report);
  step = Step(step);
  model = Model(model);
  indices.push_back(0);
  indices.resize(1);
  numbers.push_back(0);
  indices = Indices(1);
  std::ranges::sort(indices);
}

}  // namespace convexreg::precompiled
