#include "plugin_parameters.hpp"

#include <fmt/core.h>

#include <cmath>

#include "files.hpp"
#include "toml_text.hpp"

namespace navkiln {
namespace {

// Reads a value of the same type as the default that it is called with.
struct ParameterReader {
  const Value& written;
  const Parameter& parameter;
  Frame frame;

  ParameterValue operator()(bool /*fallback*/) const { return written.flag(); }
  ParameterValue operator()(std::int64_t /*fallback*/) const {
    return written.integer({parameter.min, parameter.max});
  }
  // Only a plugin whose default is infinite is known to cope with infinity.
  ParameterValue operator()(double fallback) const {
    return written.number(
        {.min = parameter.min, .max = parameter.max, .allows_infinity = std::isinf(fallback)});
  }
  ParameterValue operator()(const std::string& /*fallback*/) const {
    return parameter.choices.empty() ? written.text() : written.choice(parameter.choices);
  }
  ParameterValue operator()(const Names& /*fallback*/) const { return written.texts(); }

  ParameterValue operator()(const std::vector<Vec3>& /*fallback*/) const {
    const std::vector<Value>& items = written.list("[[x, y, z], [x, y, z]]");
    const bool is_one_point = !items.empty() && !items.front().is<Value::ListTag>();
    if (is_one_point) return std::vector{frame.from_level(written.point())};
    std::vector<Vec3> points;
    points.reserve(items.size());
    for (const Value& item : items) points.push_back(frame.from_level(item.point()));
    return points;
  }

  ParameterValue operator()(const InputFile& /*fallback*/) const {
    if (written.text().empty()) return InputFile{};
    try {
      return InputFile{written.path().string(), read_decoded_file(written.path(), "file")};
    } catch (const Error& failure) {
      throw Error(fmt::format("{}: {}: {}", written.where(), written.key, failure.what()));
    }
  }
};

struct ParameterWriter {
  Frame frame;

  std::string operator()(bool flag) const { return flag ? "true" : "false"; }
  std::string operator()(std::int64_t integer) const { return std::to_string(integer); }
  std::string operator()(double number) const { return toml_number(number); }
  std::string operator()(const std::string& text) const { return toml_text(text); }
  std::string operator()(const Names& texts) const { return toml_texts(texts); }
  std::string operator()(const InputFile& file) const { return toml_text(file.path); }
  std::string operator()(const std::vector<Vec3>& points) const {
    Names items;
    for (const Vec3 point : points) {
      const auto [x, y, z] = frame.to_level(point);
      items.push_back(toml_list({toml_number(x), toml_number(y), toml_number(z)}));
    }
    return toml_list(items);
  }
};

}  // namespace

Parameters default_parameters(const PluginInfo& info) {
  Parameters parameters;
  for (const Parameter& parameter : info.parameters) {
    parameters.values[parameter.name] = parameter.default_value;
  }
  return parameters;
}

void set_parameter(const Value& written, const VettedPlugin& plugin, Frame frame,
                   Parameters& parameters) {
  Names known;
  for (const Parameter& parameter : plugin.info().parameters) {
    known.push_back(parameter.name);
    if (parameter.name != written.name) continue;
    parameters.values[parameter.name] =
        std::visit(ParameterReader{written, parameter, frame}, parameter.default_value);
    return;
  }
  const std::string table =
      written.key.substr(0, written.key.size() - toml_key(written.name).size() - 1);
  throw Error(fmt::format("{}: {} has no parameter \"{}\"", written.where(), table, written.name),
              known.empty() ? "that plugin takes no parameters: leave it out"
                            : fmt::format("{}`navkiln plugins {}` lists them all",
                                          did_you_mean(written.name, known), plugin.label()));
}

std::string toml_parameter(const ParameterValue& value, Frame frame) {
  return std::visit(ParameterWriter{frame}, value);
}

}  // namespace navkiln
