#pragma once

#include <cstdint>
#include <map>
#include <navkiln/area.hpp>
#include <navkiln/parameters.hpp>
#include <navkiln/reserved_tags.hpp>
#include <optional>
#include <string>

// Detour numbers its area types and flags, where a mesh names its area types and tags.
namespace navkiln::detour {

using Numbers = std::map<std::string, std::uint16_t>;

// The parameters by which the reader and the writer are told the names, and their values.
Parameter area_ids_parameter();
Parameter flags_parameter();
Numbers named_area_ids(const Parameters& parameters);
Numbers named_flags(const Parameters& parameters);

// For a number that no parameter names: "ground" for 0, and else such as "area_5".
std::string plain_area_name(std::size_t id);

// Such as "flag_8", and back.
std::string plain_flag_name(std::uint16_t flag);
std::optional<std::uint16_t> plain_flag(const std::string& tag);

// No filter of Detour's passes what has no flag. That gets `no_flags_tag`, and an area type such as
// "shut_ground", which a cost of infinity bans.
inline constexpr std::string_view shut_prefix = "shut_";

inline bool is_shut(const std::string& area, const Tags& tags) {
  return area.starts_with(shut_prefix) && tags.contains(no_flags_tag);
}

}  // namespace navkiln::detour
