#include "names.hpp"

#include <charconv>
#include <navkiln/error.hpp>

#include "format.hpp"
#include "shared/text/text.hpp"

namespace navkiln::detour {
namespace {

constexpr std::string_view flag_prefix = "flag_";

// In decimals, or after "0x" in hexadecimals, as flags are in a game's source.
std::optional<std::uint16_t> number_in(std::string_view text) {
  const bool is_hex = text.starts_with("0x");
  if (is_hex) text.remove_prefix(2);
  std::uint16_t number = 0;
  const auto [end, fault] =
      std::from_chars(text.data(), text.data() + text.size(), number, is_hex ? 16 : 10);
  if (fault != std::errc() || end != text.data() + text.size()) return std::nullopt;
  return number;
}

// Entries such as "water = 1".
Numbers named_numbers(const Parameters& parameters, const std::string& key, const char* kind,
                      std::uint16_t least, std::uint16_t most) {
  Numbers numbers;
  for (const std::string& entry : parameters.texts(key)) {
    const std::size_t equals = entry.rfind('=');
    const std::size_t digits = entry.find_first_not_of(' ', equals + 1);
    const bool has_parts =
        equals != 0 && equals != std::string::npos && digits != std::string::npos;
    const auto number = has_parts ? number_in(entry.substr(digits)) : std::nullopt;
    if (!number || *number < least || *number > most) {
      throw Error("detour." + key + ": \"" + text::printable(entry) + "\" is not " + kind +
                      " with its number",
                  "write it as \"water=2\", with a number from " + std::to_string(least) + " to " +
                      std::to_string(most));
    }
    numbers[entry.substr(0, entry.find_last_not_of(' ', equals - 1) + 1)] = *number;
  }
  return numbers;
}

}  // namespace

Parameter area_ids_parameter() {
  return {.name = "areas",
          .default_value = std::vector<std::string>{},
          .help = R"(Detour's numbers for area types, such as ["water=1", "road=2"])"};
}

Parameter flags_parameter() {
  return {.name = "flags",
          .default_value = std::vector<std::string>{},
          .help = R"(Detour's flags for tags, such as ["walk=1", "swim=2", "door=4"])"};
}

Numbers named_area_ids(const Parameters& parameters) {
  return named_numbers(parameters, "areas", "an area type", 0, area_count - 1);
}

Numbers named_flags(const Parameters& parameters) {
  return named_numbers(parameters, "flags", "a tag", 1, UINT16_MAX);
}

std::string plain_area_name(std::size_t id) {
  return id == 0 ? "ground" : "area_" + std::to_string(id);
}

std::string plain_flag_name(std::uint16_t flag) {
  return std::string(flag_prefix) + std::to_string(flag);
}

std::optional<std::uint16_t> plain_flag(const std::string& tag) {
  if (!tag.starts_with(flag_prefix)) return std::nullopt;
  return number_in(std::string_view(tag).substr(flag_prefix.size()));
}

}  // namespace navkiln::detour
