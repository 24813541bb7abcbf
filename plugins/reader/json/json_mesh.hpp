#pragma once

#include <functional>

#include "shared/text/json_document.hpp"

// What the JSON formats of meshes have in common.
namespace navkiln::json_mesh {

using AreaNamer = std::function<std::string(const text::JsonValue&)>;

// An index from 0 into the mesh's vertices.
VertexId read_vertex_id(const text::JsonValue& index, const FinishedMesh& mesh);

// An object's optional "tags".
Tags read_tags(const text::JsonValue& object);

Link read_link(const text::JsonValue& object, const AreaNamer& area_name);

// The optional "links" of a file's root.
std::span<const text::JsonValue> links_in(const text::JsonValue& root);

// Its optional "up" and "agent".
void read_up_and_agent(const text::JsonValue& root, FinishedMesh& mesh);

}  // namespace navkiln::json_mesh
