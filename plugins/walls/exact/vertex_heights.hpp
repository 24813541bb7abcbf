#pragma once

#include <navkiln/outlines.hpp>

#include "ground.hpp"

namespace navkiln::walls {

// Gives each vertex the floor that it now lies on, and the true height of the ground there.
void set_on_the_ground(const OpenField& field, const Ground& ground, const Body& body,
                       Outlines& outlines);

}  // namespace navkiln::walls
