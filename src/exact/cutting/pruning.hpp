#pragma once

#include "convexreg/planes.hpp"
#include "exact/cutting/cells.hpp"

// From one plane per cell, with padded slopes, to the planes of a model. `fit` holds the fit's
// value at each of the cells' points.
namespace convexreg::exact {

/// Leaves out each plane that touches the fit only where another does too. Such a plane is a
/// duplicate, or an artefact of least-norm slopes: it would turn a line flat below its first row.
Planes essentialPlanes(const Cells& cells, const Planes& planes, const Vector& fit, double touching,
                       const Clock& clock);

/// For a fit that was cut short: as many planes as are quick to test, each lowered until it is
/// nowhere above the fit, and then all raised to the fit's mean.
Planes lowerOntoFit(const Cells& cells, const Planes& planes, const Vector& fit);

}  // namespace convexreg::exact
