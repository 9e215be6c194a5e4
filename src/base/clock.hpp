#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>

namespace convexreg {

/// The time since a call began. Copies share it.
class Clock {
 public:
  explicit Clock(std::optional<double> timeLimit = {});

  double seconds() const;
  /// Never true without a time limit, so that results do not depend on the clock. Every long loop
  /// asks, so this also sends the heartbeat, and throws what that throws.
  bool expired() const;
  /// The same for a loop of short steps: it asks only at every 32nd.
  bool expiredAt(std::int64_t step) const { return step % 32 == 31 && expired(); }
  /// For work that must finish whatever the time: these only send the heartbeat.
  void beat() const { expired(); }
  void beatAt(std::int64_t step) const { expiredAt(step); }

 protected:
  struct State {
    std::chrono::steady_clock::time_point start;
    std::optional<double> timeLimit;
    /// Called with the time, whenever the caller has heard nothing for a while.
    std::function<void(double)> heartbeat{};
    double lastHeard = 0;
  };
  std::shared_ptr<State> state_;
};

}  // namespace convexreg
