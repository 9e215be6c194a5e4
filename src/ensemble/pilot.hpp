#pragma once

#include <string>

#include "ensemble/fitted_noise.hpp"
#include "smooth/frame.hpp"

namespace convexreg {

struct NamedLearner {
  std::string name;
  std::shared_ptr<Learner> learner;
};

/// A first look at the rows, by a few quick learners that take turns with the noise model.
struct Pilot {
  FittedNoise noise;
  /// Learners that would take many steps from a cold start, or never arrive.
  std::vector<NamedLearner> starts;
};

/// `rows` are the frame's, with the squared loss in the place of one that has a level.
Pilot runPilot(const Problem& rows, const Frame& frame, const Progress& progress);

}  // namespace convexreg
