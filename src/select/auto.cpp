#include "select/auto.hpp"

#include "core/error.hpp"

namespace convexreg {

Estimate fitAuto(const Problem&, const Settings&, const Progress&) {
  fail(ErrorCode::UnsupportedOption, {"fitAuto is not implemented yet."});
}

}  // namespace convexreg
