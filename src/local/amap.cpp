#include "local/baselines.hpp"

#include "core/error.hpp"

namespace convexreg {

Estimate fitAmap(const Problem&, const Settings&, const Progress&) {
  fail(ErrorCode::UnsupportedOption, {"fitAmap is not implemented yet."});
}

}  // namespace convexreg
