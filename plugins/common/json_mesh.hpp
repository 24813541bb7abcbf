#pragma once

#include <functional>

#include "common/json_document.hpp"

// What the JSON formats of meshes have in common.
namespace navkiln::kit {

using AreaNamer = std::function<std::string(const JsonValue&)>;

// An index from 0 into the mesh's vertices.
VertexId read_vertex_id(const JsonValue& index, const FinishedMesh& mesh);

// An object's optional "tags".
Tags read_tags(const JsonValue& object);

Link read_link(const JsonValue& object, const AreaNamer& area_name);

// The optional "links" of a file's root.
std::span<const JsonValue> links_in(const JsonValue& root);

// Its optional "up" and "agent".
void read_up_and_agent(const JsonValue& root, FinishedMesh& mesh);

}  // namespace navkiln::kit
