#include "problem/progress.hpp"

namespace convexreg {

Progress::Progress(std::optional<double> timeLimit, Listener listener, bool trace)
    : Clock(timeLimit) {
  *this = withListener(std::move(listener), trace);
}

void Progress::report(Step step) const {
  if (!listener_) return;
  state_->lastHeard = step.seconds = seconds();
  listener_(step);
}

Progress Progress::withListener(Listener listener, bool trace) const {
  if (listener && !state_->heartbeat) {
    state_->heartbeat = [listener, beats = 0](double seconds) mutable {
      listener({.phase = "working", .step = ++beats, .seconds = seconds});
    };
  }
  Progress other = *this;
  other.listener_ = std::move(listener);
  other.trace_ = trace;
  return other;
}

Progress Progress::withLimit(const std::function<double(double)>& moved) const {
  Progress other = *this;
  if (!state_->timeLimit) return other;
  other.state_ = std::make_shared<State>(*state_);
  other.state_->timeLimit = moved(*state_->timeLimit);
  return other;
}

}  // namespace convexreg
