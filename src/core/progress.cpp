#include "core/progress.hpp"

namespace convexreg {

Progress::Progress(std::optional<double> timeLimit, Listener listener, bool trace)
    : timeLimit_(timeLimit), listener_(std::move(listener)), trace_(trace) {}

double Progress::seconds() const {
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count();
}

void Progress::report(Step step) const {
  if (!listener_) return;
  step.seconds = seconds();
  listener_(step);
}

Progress Progress::withListener(Listener listener, bool trace) const {
  Progress other(timeLimit_, std::move(listener), trace);
  other.start_ = start_;
  return other;
}

}  // namespace convexreg
