#include "local/baselines.hpp"

#include "core/error.hpp"

namespace convexreg {

Estimate fitLspa(const Problem&, const Settings&, const Progress&) {
  fail(ErrorCode::UnsupportedOption, {"fitLspa is not implemented yet."});
}

}  // namespace convexreg
