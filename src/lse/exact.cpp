#include "lse/exact.hpp"

#include "core/error.hpp"

namespace convexreg {

Estimate fitLse(const Problem&, const Settings&, const Progress&) {
  fail(ErrorCode::UnsupportedOption, {"fitLse is not implemented yet."});
}

}  // namespace convexreg
