#pragma once

#include <functional>

#include "common/json_document.hpp"

// What the JSON formats of meshes have in common.
namespace navkiln::kit {

using AreaNamer = std::function<std::string(const JsonValue&)>;

// An index from 0 into the mesh's vertices.
VertexId read_vertex_id(const JsonValue& index, const FinishedMesh& mesh);

// The optional "up", "agent" and "links" of a file's root.
void read_up_agent_and_links(const JsonValue& root, const AreaNamer& area_name, FinishedMesh& mesh);

}  // namespace navkiln::kit
