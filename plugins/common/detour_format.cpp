#include "common/detour_format.hpp"

#include <charconv>
#include <navkiln/error.hpp>

namespace navkiln::kit::detour {

Parameter area_ids_parameter() {
  return {.name = "areas",
          .default_value = std::vector<std::string>{},
          .help = R"(Detour's numbers for area types, such as ["water=1", "road=2"])"};
}

std::map<std::string, std::uint8_t> named_area_ids(const Parameters& parameters) {
  std::map<std::string, std::uint8_t> ids;
  for (const std::string& entry : parameters.texts("areas")) {
    const std::size_t equals = entry.rfind('=');
    const std::size_t digits = entry.find_first_not_of(' ', equals + 1);
    const char* end = entry.data() + entry.size();
    std::size_t id = area_count;
    if (equals == 0 || equals == std::string::npos || digits == std::string::npos ||
        std::from_chars(entry.data() + digits, end, id).ptr != end || id >= area_count) {
      throw Error("detour.areas: \"" + entry + "\" is not an area type with its number",
                  "write it as \"water=1\", with a number from 0 to 63");
    }
    ids[entry.substr(0, entry.find_last_not_of(' ', equals - 1) + 1)] = id;
  }
  return ids;
}

std::string plain_area_name(std::size_t id) {
  return id == 0 ? "ground" : "area_" + std::to_string(id);
}

}  // namespace navkiln::kit::detour
