#pragma once

#include <filesystem>
#include <navkiln/nav_mesh.hpp>
#include <string>
#include <string_view>

// A planner's saved bytes, in a wrapper that keeps them from any other use.
namespace navkiln {

struct PreparedFor {
  const NavMesh& mesh;
  std::string planner;
  std::string settings;  // all else that the preparation depends on
};

void write_prepared(const std::filesystem::path& file, const PreparedFor& purpose,
                    std::string_view bytes);

// Throws if the file is damaged, or was made for another purpose.
std::string read_prepared(const std::filesystem::path& file, const PreparedFor& purpose);

}  // namespace navkiln
