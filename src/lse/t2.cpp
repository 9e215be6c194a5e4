#include "lse/exact.hpp"

#include "core/error.hpp"

namespace convexreg {

Estimate fitLinear(const Problem&, const Settings&, const Progress&) {
  fail(ErrorCode::UnsupportedOption, {"fitLinear is not implemented yet."});
}

}  // namespace convexreg
