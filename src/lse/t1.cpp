#include "lse/exact.hpp"

#include "core/error.hpp"

namespace convexreg {

Estimate fitPlse(const Problem&, const Settings&, const Progress&) {
  fail(ErrorCode::UnsupportedOption, {"fitPlse is not implemented yet."});
}

}  // namespace convexreg
