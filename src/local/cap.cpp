#include "local/baselines.hpp"

#include "core/error.hpp"

namespace convexreg {

Estimate fitCap(const Problem&, const Settings&, const Progress&) {
  fail(ErrorCode::UnsupportedOption, {"fitCap is not implemented yet."});
}

}  // namespace convexreg
