#pragma once

#include <filesystem>
#include <navkiln/scene.hpp>
#include <string>
#include <string_view>

// Hashes are XXH3 of 64 bits, in hexadecimal, as `xxhsum -H3` prints them.
namespace navkiln::study {

std::string hash_of(std::string_view bytes);
std::string hash_of_file(const std::filesystem::path& file);

// This also covers what a reader took from other files, such as a ROS map's image.
std::string hash_of(const Scene& scene);

}  // namespace navkiln::study
