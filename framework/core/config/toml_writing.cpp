#include <fmt/core.h>

#include <navkiln/kit/text.hpp>

#include "encoding.hpp"
#include "toml_text.hpp"

// toml++ would sort the keys, and write 0.3 as 0.29999999999999999. People read this text.
namespace navkiln {
namespace {

std::string comma_separated(const Names& items) {
  std::string text;
  for (const std::string& item : items) text += (text.empty() ? "" : ", ") + item;
  return text;
}

}  // namespace

std::string toml_key(std::string_view name) {
  constexpr std::string_view bare = "abcdefghijklmnopqrstuvwxyz0123456789-_";
  const bool is_bare =
      !name.empty() && kit::lower_case(name).find_first_not_of(bare) == std::string::npos;
  return is_bare ? std::string(name) : toml_text(name);
}

std::string toml_text(std::string_view text) {
  std::string quoted = "\"";
  for (const char letter : valid_utf8(text)) {
    const auto code = static_cast<unsigned char>(letter);
    if (code < 0x20 || code == 0x7F) {
      quoted += fmt::format("\\u{:04X}", code);
      continue;
    }
    if (letter == '"' || letter == '\\') quoted += '\\';
    quoted += letter;
  }
  return quoted + '"';
}

std::string toml_texts(const Names& texts) {
  Names items;
  for (const std::string& text : texts) items.push_back(toml_text(text));
  return toml_list(items);
}

std::string toml_number(double number) {
  const std::string text = fmt::format("{}", number);
  const bool looks_whole = text.find_first_not_of("-0123456789") == std::string::npos;
  return looks_whole ? text + ".0" : text;
}

std::string toml_list(const Names& written_items) {
  return "[" + comma_separated(written_items) + "]";
}

std::string toml_value(const Value& value) {
  if (value.is<bool>()) return value.flag() ? "true" : "false";
  if (value.is<std::int64_t>()) return std::to_string(value.integer());
  if (value.is<double>()) return toml_number(std::get<double>(value.content));
  if (value.is<std::string>()) return toml_text(value.text());
  if (value.is<Value::DateTag>()) return value.typed.value_or("a date");

  const bool is_list = value.is<Value::ListTag>();
  Names items;
  for (const Value& child : value.children) {
    items.push_back((is_list ? "" : toml_key(child.name) + " = ") + toml_value(child));
  }
  return is_list ? toml_list(items) : "{ " + comma_separated(items) + " }";
}

}  // namespace navkiln
