#pragma once

#include "additive/descent.hpp"

namespace convexreg::additive {

/// What the caller has fixed, in the design's units. The rest is cross-validated.
struct Given {
  /// Descending; empty if it is free.
  Vector sparsity{};
  std::optional<double> smoothness{};
  std::optional<bool> refit{};
  /// One path is enough where it only screens the inputs.
  bool screening = false;

  static Given screen() { return {.refit = false, .screening = true}; }
};

/// A fit to all rows, and how its like did on the folds.
struct Candidate {
  BlockVector solution{};
  /// Each fold's share of the held-out error; empty without cross-validation.
  Vector errors{};
  /// The number of inputs in this fit, plus their mean number in the folds'.
  double complexity = 0;
};

/// One pair of penalties on a path.
struct Stop {
  Penalties penalties{};
  Candidate penalised{};
  /// On the inputs of `penalised`, without the sparsity penalty.
  std::optional<Candidate> refitted{};
  double refitSmoothness = 0;
};

struct Choice {
  /// From the sparsest fit on.
  std::vector<Stop> path;
  int stop = 0;
  bool refit = false;
};

/// By the design's folds, if it has any and time is left. `rows` counts the data's rows.
Choice choosePenalties(const Design& design, const Given& given, Index rows,
                       const Progress& progress);

}  // namespace convexreg::additive
