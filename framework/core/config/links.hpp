#pragma once

#include <navkiln/frame.hpp>
#include <navkiln/link.hpp>
#include <navkiln/world_edit.hpp>
#include <vector>

#include "value.hpp"

namespace navkiln {

// The ends, direction and cost in a table, whose other keys are left to the caller.
shape::Link read_link_shape(const Value& table);

// The tables of [[links]], which are in the level's frame. A link with no name stays without one.
std::vector<Link> read_links(const std::vector<Value>& tables, Frame frame);

// The keys that `read_link_shape` reads.
Names link_shape_keys();

// Throws if the link is limited to someone who is not among `agents`.
void require_known_agents(const Link& link, const Names& agents);

}  // namespace navkiln
