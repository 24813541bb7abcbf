#pragma once

#include <filesystem>
#include <string>
#include <string_view>

// Where the files lie that a level names. They need not exist.
namespace navkiln::text {

// From the level's folder. A backslash parts folders, as tools on Windows write it.
std::filesystem::path file_at_path(const std::string& level, std::string path);

// The same for a URI. Some tools leave "%" unescaped, so a file of that very name is found too.
std::filesystem::path file_at_uri(const std::string& level, std::string_view uri);

}  // namespace navkiln::text
