#pragma once

#include <navkiln/context.hpp>
#include <navkiln/nav_mesh.hpp>
#include <string>
#include <vector>

#include "convex_stages.hpp"
#include "settings.hpp"
#include "stage_context.hpp"

// The way of links from a file, a config or a pass into a mesh.
namespace navkiln {

// What is wrong with the first link that no mesh could hold; empty if there is none.
std::string links_fault(const std::vector<Link>& links);

// A file's links, mirrored, scaled and with Y up, and then the config's. All are named.
std::vector<Link> given_links(std::vector<Link> of_file, const Settings& settings);

// Gives every link an area type. One with no name, or with one that an earlier link has, is named
// by where it is, so that a change elsewhere renames nothing.
void name_by_place(std::vector<Link>& links, Frame frame);

// Adds those that are for the mesh's agent, with their area types and tags. A name that is taken
// gains a number.
void add_links(const std::vector<Link>& links, NavMesh& mesh);

// Leaves out the links with an end off the mesh, each with a warning.
void drop_loose_links(NavMesh& mesh, const Settings& settings, Context& context);

// Leaves out the jumps and drops that pass through a volume that cuts a hole, each with a warning.
void drop_blocked_links(NavMesh& mesh, const Scene& scene, const Settings& settings,
                        const carving::ConvexStages& stages, StageContext& context);

// "the mesh", or among several "the mesh of the agent "NAME"".
std::string mesh_label(const NavMesh& mesh, const Settings& settings);

}  // namespace navkiln
