#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <navkiln/geometry.hpp>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "names.hpp"
#include "shared_list.hpp"

namespace navkiln {

// The numbers that a setting takes. NaN is in no range.
struct Range {
  double min = -infinity;
  double max = infinity;
  bool excludes_min = false;
  bool allows_infinity = false;
};

inline constexpr Range positive{.min = 0, .excludes_min = true};
inline constexpr Range not_negative{.min = 0};

// Where a value was written.
struct Origin {
  struct Source {
    std::string name;              // such as "town.toml"
    std::filesystem::path folder;  // what its paths are relative to
  };

  static Origin in(std::string name, std::filesystem::path folder = {});

  std::shared_ptr<const Source> source;  // one for all the values of a file
  std::uint32_t line = 0;                // 0 if it has no lines
};

// A node of a config, which remembers where it was written. Each accessor checks what it returns,
// and throws an `Error` that points there. Copies share all that lies below them.
struct Value {
  struct TableTag {};
  struct ListTag {};
  struct DateTag {};

  std::variant<TableTag, ListTag, DateTag, bool, std::int64_t, double, std::string> content;
  SharedList<Value> children;  // of a table or a list

  std::string name;  // in its table
  std::string key;   // in full, such as "agent.radius"; empty for the root
  Origin origin;
  std::optional<std::string> typed;  // the text after "=", if it comes from --set

  template <class T>
  [[nodiscard]] bool is() const {
    return std::holds_alternative<T>(content);
  }

  [[nodiscard]] std::string where() const;  // such as "town.toml:14"
  [[nodiscard]] std::filesystem::path folder() const;

  [[nodiscard]] bool flag() const;
  [[nodiscard]] std::int64_t integer(const Range& range = {}) const;
  [[nodiscard]] double number(const Range& range = {}) const;
  [[nodiscard]] std::string text() const;
  [[nodiscard]] std::string choice(const Names& choices) const;
  [[nodiscard]] std::filesystem::path path() const { return folder() / text(); }

  // A single text counts as a list of one, and --set may separate them with bare commas.
  [[nodiscard]] Names texts() const;

  // A list of `count` numbers. `form` shows it in the error, such as "[x, y, z]".
  [[nodiscard]] std::vector<double> numbers(std::size_t count, std::string_view form,
                                            const Range& range = {}) const;
  [[nodiscard]] Vec3 point(const Range& range = {}) const;

  [[nodiscard]] const std::vector<Value>& list(std::string_view form) const;
  [[nodiscard]] const std::vector<Value>& members() const;

  // A table's member; null if it is not set.
  [[nodiscard]] const Value* find(std::string_view member) const;
  [[nodiscard]] const Value& require(std::string_view member) const;

  // A table inside this one; an empty one if it is not set.
  [[nodiscard]] const Value& table(std::string_view member) const;

  // Refuses any other member.
  void allow_only(const Names& known) const;

  // Lays `later` over this. Tables are joined key by key, and all else is replaced.
  void merge(const Value& later);

  // Says "WHERE: KEY PROBLEM".
  [[noreturn]] void fail(const std::string& problem, const std::string& remedy) const;

  // Says "WHERE: KEY must be EXPECTED, not VALUE".
  [[noreturn]] void fail_expecting(std::string_view expected, const std::string& remedy) const;
};

}  // namespace navkiln
