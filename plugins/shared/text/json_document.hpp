#pragma once

#include <cstdint>
#include <initializer_list>
#include <navkiln/kit/text.hpp>
#include <navkiln/stages/reader.hpp>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace navkiln::text {

class JsonDocument;

// A value that knows its line. Each accessor checks what it returns, and throws an `Error` that
// points there. Numbers and flags may be written as strings.
struct JsonValue {
  enum class Kind : std::uint8_t { null, flag, number, text, list, object };
  using Keys = std::initializer_list<std::string_view>;

  const JsonDocument* document = nullptr;
  Kind kind = Kind::null;
  std::size_t offset = 0;
  std::string key;  // in its object; an item of a list has the list's
  double amount = 0;
  std::string words;
  std::vector<JsonValue> children;

  [[nodiscard]] bool flag() const;
  [[nodiscard]] bool is_number() const;
  [[nodiscard]] double number() const;  // finite
  [[nodiscard]] double number_or_infinity() const;
  [[nodiscard]] std::int64_t integer() const;
  [[nodiscard]] const std::string& text() const;
  [[nodiscard]] Vec3 point() const;  // [x, y, z] or {"x": x, "y": y, "z": z}
  [[nodiscard]] std::span<const JsonValue> list() const;
  [[nodiscard]] std::span<const JsonValue> members() const;

  // The member with one of these keys, whatever its case, "_" and "-". Null if none has a value.
  [[nodiscard]] const JsonValue* find(Keys keys) const;
  [[nodiscard]] const JsonValue& require(Keys keys) const;

  [[noreturn]] void fail(const std::string& problem, const std::string& remedy = {}) const;
};

// A JSON file. Comments, and a comma before a closing bracket, are let pass.
class JsonDocument {
 public:
  explicit JsonDocument(const ReadRequest& request);
  JsonDocument(const JsonDocument&) = delete;
  JsonDocument& operator=(const JsonDocument&) = delete;
  ~JsonDocument() = default;

  [[nodiscard]] const JsonValue& root() const { return root_; }

  // The number in a string. Nothing if it has a comma that may mark thousands in this file.
  [[nodiscard]] std::optional<double> number_in(std::string_view words) const;

  // "FILE:LINE:COLUMN: "
  [[nodiscard]] std::string place(std::size_t offset) const;

 private:
  std::string path_;
  std::string text_;
  kit::DecimalMarks marks_;
  JsonValue root_;
};

// Whether the content looks like JSON with a list under that key. It parses nothing.
bool has_json_list(std::string_view content, std::string_view lower_case_key);

}  // namespace navkiln::text
