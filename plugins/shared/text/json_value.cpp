#include <algorithm>
#include <cmath>
#include <navkiln/kit/text.hpp>

#include "json_document.hpp"
#include "text.hpp"

namespace navkiln::text {
namespace {

using Kind = JsonValue::Kind;

std::string plain_key(std::string_view key) {
  std::string plain = kit::lower_case(key);
  std::erase_if(plain, [](char letter) { return letter == '_' || letter == '-' || letter == ' '; });
  return plain;
}

std::string in_words(const JsonValue& value) {
  constexpr std::size_t longest = 40;
  std::string number;
  switch (value.kind) {
    case Kind::null:
      return "null";
    case Kind::flag:
      return value.amount != 0 ? "true" : "false";
    case Kind::number:
      append_number(number, value.amount);
      return number;
    case Kind::text:
      return '"' + printable(value.words.substr(0, longest)) + '"';
    case Kind::list:
      return "a list of " + std::to_string(value.children.size());
    case Kind::object:
      break;
  }
  return "an object";
}

[[noreturn]] void fail_expecting(const JsonValue& value, const std::string& expected,
                                 const std::string& remedy = {}) {
  value.fail("expected " + expected + ", not " + in_words(value), remedy);
}

}  // namespace

bool JsonValue::flag() const {
  const std::string word = kit::lower_case(words);
  if (kind == Kind::flag || word == "true" || word == "false") return amount != 0 || word == "true";
  if (!is_number() || (number() != 0 && number() != 1)) fail_expecting(*this, "true or false");
  return number() != 0;
}

bool JsonValue::is_number() const {
  return kind == Kind::number || (kind == Kind::text && document->number_in(words));
}

double JsonValue::number_or_infinity() const {
  if (kind == Kind::number) return amount;
  const std::optional<double> value = document->number_in(words);
  if (!value && words.find(',') != std::string::npos) {
    fail_expecting(
        *this, "a number",
        std::string("a comma here may mark decimals or thousands: ") + kit::DecimalMarks::remedy);
  }
  if (!value) fail_expecting(*this, "a number");
  return *value;
}

double JsonValue::number() const {
  const double value = number_or_infinity();
  if (!std::isfinite(value)) fail_expecting(*this, "a finite number");
  return value;
}

std::int64_t JsonValue::integer() const {
  constexpr double largest = 1e15;
  const double value = number();
  if (value != std::floor(value) || std::abs(value) > largest) {
    fail_expecting(*this, "a whole number");
  }
  return static_cast<std::int64_t>(value);
}

const std::string& JsonValue::text() const {
  if (kind != Kind::text) fail_expecting(*this, "a text");
  return words;
}

Vec3 JsonValue::point() const {
  if (kind == Kind::object) {
    return {require({"x"}).number(), require({"y"}).number(), require({"z"}).number()};
  }
  if (kind != Kind::list || children.size() != 3) {
    fail_expecting(*this, R"([x, y, z] or {"x": x, "y": y, "z": z})",
                   children.size() > 3 ? "if these are decimal commas, write numbers with "
                                         "CultureInfo.InvariantCulture"
                                       : "");
  }
  return {children[0].number(), children[1].number(), children[2].number()};
}

std::span<const JsonValue> JsonValue::list() const {
  if (kind != Kind::list) fail_expecting(*this, "a list");
  return children;
}

std::span<const JsonValue> JsonValue::members() const {
  if (kind != Kind::object) fail_expecting(*this, "an object");
  return children;
}

const JsonValue* JsonValue::find(Keys keys) const {
  for (const std::string_view wanted : keys) {
    const JsonValue* found = nullptr;
    for (const JsonValue& member : members()) {
      if (member.kind == Kind::null || plain_key(member.key) != plain_key(wanted)) continue;
      if (found != nullptr) member.fail("the key is there twice", "keep one of them");
      found = &member;
    }
    if (found != nullptr) return found;
  }
  return nullptr;
}

const JsonValue& JsonValue::require(Keys keys) const {
  const JsonValue* found = find(keys);
  if (found == nullptr) fail("this object has no \"" + std::string(*keys.begin()) + "\"");
  return *found;
}

void JsonValue::fail(const std::string& problem, const std::string& remedy) const {
  throw Error(
      document->place(offset) + (key.empty() ? "" : "in \"" + printable(key) + "\", ") + problem,
      remedy.empty() ? "mend it there, or export the file again" : remedy);
}

}  // namespace navkiln::text
