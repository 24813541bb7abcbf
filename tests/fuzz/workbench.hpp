#pragma once

#include <navkiln/navkiln.hpp>

// What the targets share.
namespace navkiln::fuzz {

// A file in the process's scratch folder.
std::filesystem::path scratch_file(const std::string& name);
std::filesystem::path write_file(const std::string& name, const std::string& content);

// Refuses an input with a slash, plain or escaped. A format that can name files and plugins must
// not lead the fuzzer out of the scratch folder.
void require_no_path(const std::string& input);

// A broken fact is a finding.
void require(bool holds, const std::string& fact);

// A floor of 12 by 12 round a hole, with a ramp to a balcony, as a JSON mesh.
extern const char* const courtyard_json;
const MeshSet& courtyard();

// Asks every kind of query, between points spread over the mesh.
void ask_everything(const WorldView& world);

// Queries the meshes before and after an edit.
void play_on(const MeshSet& meshes);

}  // namespace navkiln::fuzz
