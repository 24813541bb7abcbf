#include "text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdio>
#include <navkiln/error.hpp>
#include <navkiln/kit/text.hpp>

namespace navkiln::cli {
namespace {

std::optional<double> finite_number_in(std::string_view text) {
  const std::optional<double> number = kit::parse_number(kit::trimmed(text));
  return number && std::isfinite(*number) ? number : std::nullopt;
}

}  // namespace

std::vector<std::string_view> split_at_commas(std::string_view text) {
  std::vector<std::string_view> items;
  for (std::size_t start = 0; start <= text.size();) {
    const std::size_t end = std::min(text.find(',', start), text.size());
    items.push_back(kit::trimmed(text.substr(start, end - start)));
    start = end + 1;
  }
  return items;
}

std::optional<std::vector<double>> parse_numbers(std::string_view text) {
  text = kit::trimmed(text);
  if ((text.starts_with('[') && text.ends_with(']')) ||
      (text.starts_with('(') && text.ends_with(')'))) {
    text = text.substr(1, text.size() - 2);
  }
  std::vector<double> numbers;
  for (const std::string_view item : split_at_commas(text)) {
    const auto number = finite_number_in(item);
    if (!number) return std::nullopt;
    numbers.push_back(*number);
  }
  return numbers;
}

int parse_count(const std::string& option, const std::string& text, int least, int most) {
  const auto count = finite_number_in(text);
  if (count && *count >= least && *count <= most && *count == std::floor(*count))
    return static_cast<int>(*count);
  throw Error(fmt::format("{} {}: this is no count that the option takes", option, text),
              fmt::format("give a whole number from {} to {}", least, most));
}

std::string short_number(double number) {
  if (!(std::abs(number) < 1e15)) return fmt::format("{}", number);
  std::string text = fmt::format("{:.3f}", number);
  text.erase(text.find_last_not_of('0') + 1);
  if (text.ends_with('.')) text.pop_back();
  return text == "-0" ? "0" : text;
}

std::string point_text(Vec3 point) {
  return short_number(point.x) + "," + short_number(point.y) + "," + short_number(point.z);
}

std::string counted(std::size_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string comma_separated(const std::vector<std::string>& items) {
  std::string text;
  for (std::size_t i = 0; i < items.size(); ++i) text += (i > 0 ? ", " : "") + items[i];
  return text;
}

std::string one_line(std::string text) {
  std::ranges::replace_if(text, [](unsigned char letter) { return letter < ' '; }, '?');
  return text;
}

std::string labelled(std::string_view label, std::string_view message) {
  std::string text = fmt::format("{}: ", label);
  const std::string indent(text.size(), ' ');
  for (const char letter : message) {
    // Messages quote files, whose control codes must not drive the terminal.
    const bool is_control = static_cast<unsigned char>(letter) < ' ' && letter != '\t';
    text += is_control && letter != '\n' ? '?' : letter;
    if (letter == '\n') text += indent;
  }
  return text + '\n';
}

void print_message(std::string_view label, std::string_view message) {
  std::fputs(labelled(label, message).c_str(), stderr);
}

void print_warnings(const std::vector<std::string>& warnings) {
  for (const std::string& warning : warnings) print_message("warning", warning);
}

}  // namespace navkiln::cli
