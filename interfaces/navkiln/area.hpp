#pragma once

#include <cstddef>
#include <cstdint>
#include <set>
#include <span>
#include <string>
#include <vector>

namespace navkiln {

// An area type, such as road or mud: an index into a list of names that starts with "ground". In a
// finished mesh a name stands once more for each set of tags that goes with it, so that one lookup
// prices or bans a polygon. Its first place is the one without tags.
enum class Area : std::uint8_t { ground = 0, blocked = 255 };

// Names by which a query bans or requires polygons and links, such as "locked".
using Tags = std::set<std::string>;

// The area type of that name, without tags, or `Area::blocked` if there is none.
inline Area find_area(std::span<const std::string> area_names, const std::string& name) {
  for (std::size_t i = 0; i < area_names.size(); ++i) {
    if (area_names[i] == name) return static_cast<Area>(i);
  }
  return Area::blocked;
}

// `area_tags` runs beside a list of names, but may end early: the rest have no tags.
inline const Tags& tags_of(std::span<const Tags> area_tags, Area area) {
  static const Tags none;
  const auto index = static_cast<std::size_t>(area);
  return index < area_tags.size() ? area_tags[index] : none;
}

// The area type of that name with exactly those tags, or `Area::blocked` if there is none.
inline Area find_area(std::span<const std::string> area_names, std::span<const Tags> area_tags,
                      const std::string& name, const Tags& tags) {
  for (std::size_t i = 0; i < area_names.size(); ++i) {
    const auto area = static_cast<Area>(i);
    if (area_names[i] == name && tags_of(area_tags, area) == tags) return area;
  }
  return Area::blocked;
}

}  // namespace navkiln
