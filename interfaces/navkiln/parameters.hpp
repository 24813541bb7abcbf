#pragma once

#include <cstdint>
#include <map>
#include <navkiln/geometry.hpp>
#include <stdexcept>
#include <string>
#include <variant>
#include <vector>

namespace navkiln {

// The value of a file parameter. The host has read the file; both strings are empty if none is set.
struct InputFile {
  std::string path;
  std::string content;
};

// A flag, an integer, a number, a text, a list of texts, a list of points, or a file.
using ParameterValue = std::variant<bool, std::int64_t, double, std::string,
                                    std::vector<std::string>, std::vector<Vec3>, InputFile>;

// One entry of a plugin's schema. The type of the default is the type of the parameter.
struct Parameter {
  std::string name;
  ParameterValue default_value;
  double min = -infinity;  // for integers and numbers, both inclusive
  double max = infinity;
  std::vector<std::string> choices;  // for texts; empty allows any
  std::string unit;
  std::string help;
};

// The values that a plugin is created with: its whole schema, checked, with defaults filled in.
struct Parameters {
  std::map<std::string, ParameterValue> values;

  [[nodiscard]] bool flag(const std::string& name) const { return get<bool>(name); }
  [[nodiscard]] std::int64_t integer(const std::string& name) const {
    return get<std::int64_t>(name);
  }
  [[nodiscard]] double number(const std::string& name) const { return get<double>(name); }
  [[nodiscard]] const std::string& text(const std::string& name) const {
    return get<std::string>(name);
  }
  [[nodiscard]] const std::vector<std::string>& texts(const std::string& name) const {
    return get<std::vector<std::string>>(name);
  }
  // Users write points in the level's frame; these have Y up.
  [[nodiscard]] const std::vector<Vec3>& points(const std::string& name) const {
    return get<std::vector<Vec3>>(name);
  }
  [[nodiscard]] const InputFile& file(const std::string& name) const {
    return get<InputFile>(name);
  }

 private:
  template <class T>
  [[nodiscard]] const T& get(const std::string& name) const {
    const auto found = values.find(name);
    const T* value = found == values.end() ? nullptr : std::get_if<T>(&found->second);
    if (value == nullptr) {
      throw std::logic_error("the schema has no parameter \"" + name + "\" of the type asked for");
    }
    return *value;
  }
};

}  // namespace navkiln
