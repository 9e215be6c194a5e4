#pragma once

#include "exact/program.hpp"

namespace convexreg::exact {

/// What is good enough.
struct Acceptance {
  /// Relative to the objective.
  double gap;
  /// The size of y, trend apart, against which violations and a perfect fit are measured.
  double unit;
};

/// Judges a solution against the program as it was given, using nothing of the solver. The planes
/// are brought within their bounds and evaluated at every row, and the lower bound is recomputed
/// from the dual weights. The status is Optimal if the two agree, and otherwise Inaccurate.
///
/// The log loss is not convex, so it gets no certificate, and is at best Converged.
Estimate certify(const Program& program, Solution solution, const Acceptance& acceptance,
                 const Clock& clock);

}  // namespace convexreg::exact
