#pragma once

#include <navkiln/config.hpp>
#include <navkiln/mesh_set.hpp>
#include <navkiln/scene.hpp>

#include "transforms.hpp"

// A small level whose right answers hang on no detail of an algorithm. It is for the default agent.
namespace navkiln::conformance::yard {

// The ground is 30 by 20. A wall with a wide door divides it, and a wall with a slit shuts off a
// pen.
inline constexpr Vec3 west{3, 0, 3};
inline constexpr Vec3 east{15, 0, 3};
inline constexpr Vec3 pen{26, 0, 10};   // behind a slit that is narrower than the agent
inline constexpr Vec3 vault{3, 0, 17};  // walled in on all sides
inline constexpr Vec3 deck{17, 3, 16};  // above the ground, at the top of a ramp
inline constexpr Vec3 mud{6, 0, 7};     // the middle of a patch that one can go round
inline constexpr Vec3 past_mud{6, 0, 11.5};

Scene scene(const levels::Placement& placement = {});

// The config, with the area type "mud" for the patch.
Config with_mud(Config config);

// Baked by the default pipeline.
MeshSet meshes();

}  // namespace navkiln::conformance::yard
