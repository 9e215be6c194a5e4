#include "local/softmax.hpp"

#include "core/error.hpp"

namespace convexreg {

Estimate fitSoftmax(const Problem&, const Settings&, const Progress&) {
  fail(ErrorCode::UnsupportedOption, {"fitSoftmax is not implemented yet."});
}

}  // namespace convexreg
