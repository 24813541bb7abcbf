#pragma once

#include <cstdint>
#include <initializer_list>
#include <navkiln/geometry.hpp>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "limits.hpp"
#include "path_json.hpp"

namespace navkiln::server {

// Refuses what is not JSON, or is nested too deeply, before it builds anything.
Json parse_body(const std::string& body, const Limits& limits);

// A part of a request's JSON, which must outlive it. What it refuses names the field.
class Field {
 public:
  explicit Field(const Json& json, std::string name = {}) : json_(&json), name_(std::move(name)) {}

  // Such as "queries[2].from".
  [[nodiscard]] std::string name() const { return name_.empty() ? "body" : name_; }
  [[nodiscard]] const Json& json() const { return *json_; }

  // It must be an object, with no members but these.
  void allow_only(std::initializer_list<std::string_view> own,
                  std::span<const std::string_view> shared = {}) const;

  // A member that is null is not there.
  [[nodiscard]] std::optional<Field> find(const std::string& key) const;
  [[nodiscard]] Field require(const std::string& key) const;
  [[nodiscard]] std::vector<Field> items() const;

  [[nodiscard]] bool flag() const;
  [[nodiscard]] std::uint64_t count() const;
  [[nodiscard]] double distance() const;
  [[nodiscard]] const std::string& text() const;
  [[nodiscard]] Vec3 point() const;

  [[noreturn]] void fail(const std::string& fault, const std::string& remedy = {}) const;

 private:
  [[nodiscard]] std::string name_of(const std::string& key) const;

  const Json* json_;
  std::string name_;
};

}  // namespace navkiln::server
