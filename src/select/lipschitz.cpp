#include "select/lipschitz.hpp"

#include "core/error.hpp"

namespace convexreg {

Estimate fitWithTunedLipschitz(const Problem&, const Settings&, const Progress&) {
  fail(ErrorCode::UnsupportedOption, {"fitWithTunedLipschitz is not implemented yet."});
}

}  // namespace convexreg
