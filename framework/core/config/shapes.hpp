#pragma once

#include <navkiln/frame.hpp>
#include <navkiln/scene.hpp>
#include <navkiln/world_edit.hpp>

namespace navkiln {

// A shape that is not a link, with Y up and its outline counter-clockwise. It has no name or area
// type yet.
Volume volume_of(const Shape& solid, Frame frame);

Link link_of(const shape::Link& link, Frame frame);

bool encloses_area(const shape::Prism& prism);

}  // namespace navkiln
