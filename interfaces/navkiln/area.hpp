#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>

namespace navkiln {

// An area type, such as road or mud: an index into a list of names that starts with "ground".
enum class Area : std::uint8_t { ground = 0, blocked = 255 };

// The area type of that name, or `Area::blocked` if there is none.
inline Area find_area(std::span<const std::string> area_names, const std::string& name) {
  for (std::size_t i = 0; i < area_names.size(); ++i) {
    if (area_names[i] == name) return static_cast<Area>(i);
  }
  return Area::blocked;
}

}  // namespace navkiln
