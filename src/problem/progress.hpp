#pragma once

#include "base/clock.hpp"
#include "convexreg/step.hpp"

namespace convexreg {

/// A fit's clock, and its line to the caller.
class Progress : public Clock {
 public:
  explicit Progress(std::optional<double> timeLimit = {}, Listener listener = {},
                    bool trace = false);

  bool listening() const { return static_cast<bool>(listener_); }
  bool tracing() const { return trace_ && listening(); }
  void report(Step step) const;

  /// The same clock and limit, for another listener or, in a fit within a fit, for none. The first
  /// listener also hears a "working" step whenever it has heard nothing else for a while.
  Progress withListener(Listener listener = {}, bool trace = false) const;
  /// The same clock and listener, under the limit that `moved` makes of this one, if there is any.
  Progress withLimit(const std::function<double(double)>& moved) const;

 private:
  Listener listener_;
  bool trace_ = false;
};

}  // namespace convexreg
