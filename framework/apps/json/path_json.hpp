#pragma once

#include <navkiln/world.hpp>
#include <nlohmann/json.hpp>
#include <string>
#include <vector>

// The JSON that the command line and the server have in common.
namespace navkiln {

using Json = nlohmann::ordered_json;

// On one line. Names need not be UTF-8, but JSON must be, so bad bytes are replaced.
std::string json_text(const Json& json);

Json json_of(Vec3 point);
Json json_of(const std::vector<Vec3>& points);

// Its `point`, and its `polygon` if it has one. The server takes it back as a place.
Json place_json(const MeshPoint& place);

Json json_of(const MeshSummary& mesh);
Json json_of(const Agent& agent, const MeshSummary& mesh);
Json json_of(const Path& path, const PathOptions& options);

}  // namespace navkiln
