#pragma once

#include "additive/descent.hpp"

namespace convexreg::additive {

/// A minimiser on all rows, with its evidence, in the design's units.
struct Optimum {
  Solution solution;
  double objective = 0;
  double gap = 0;
  int sweeps = 0;

  bool isCertified() const;
};

/// Over all blocks. A `start` near the answer saves time.
Optimum solve(const Design& design, const Penalties& penalties, Solution start,
              const Progress& progress);

/// Over the given blocks alone.
Optimum solveOn(const Indices& blocks, const Design& design, const Penalties& penalties,
                Solution start, const Progress& progress);

}  // namespace convexreg::additive
