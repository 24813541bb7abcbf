#include "json_output.hpp"

#include <fmt/core.h>

#include "path_json.hpp"
#include "schema_words.hpp"

namespace navkiln::cli {
namespace {

using navkiln::json_of;

void print(const Json& object) { fmt::print("{}\n", json_text(object)); }

Json json_of(const MeshOverview& overview, Frame frame) {
  const MeshSummary& mesh = overview.chosen.mesh;
  Json object = json_of(mesh);
  object["island_areas"] = mesh.island_areas;
  object["bounds"] = mesh.bounds.empty() ? Json() : json_of({mesh.bounds.low, mesh.bounds.high});
  object["up"] = frame.up == Frame::Up::y ? "y" : "z";
  object["agent"] = overview.chosen.agent.name;
  object["agents"] = Json::array();
  for (const auto& [agent, summary] : overview.agents) {
    object["agents"].push_back(json_of(agent, summary));
  }
  return object;
}

Json json_of(const MeshOverview& overview, const BakeResult& result, double write_ms) {
  Json object = json_of(overview, result.meshes.frame);
  object["warnings"] = result.warnings;
  object["ms"] = {{"read", result.read_ms},
                  {"bake", result.bake_ms},
                  {"write", write_ms},
                  {"stages", result.stage_ms}};
  object["counters"] = result.counters;
  return object;
}

struct DefaultAsJson {
  Json operator()(const std::vector<Vec3>& points) const { return json_of(points); }
  Json operator()(const InputFile& file) const { return file.path; }
  Json operator()(const auto& value) const { return Json(value); }
};

Json json_of(const Parameter& parameter) {
  Json object = {{"name", parameter.name},
                 {"type", type_name(parameter.default_value)},
                 {"default", std::visit(DefaultAsJson{}, parameter.default_value)},
                 {"unit", parameter.unit},
                 {"help", parameter.help}};
  if (std::isfinite(parameter.min)) object["min"] = parameter.min;
  if (std::isfinite(parameter.max)) object["max"] = parameter.max;
  if (!parameter.choices.empty()) object["choices"] = parameter.choices;
  return object;
}

Json json_of(const InstalledPlugin& plugin) {
  Json parameters = Json::array();
  for (const Parameter& parameter : plugin.info.parameters)
    parameters.push_back(json_of(parameter));
  return {{"stage", plugin.stage},
          {"name", plugin.info.name},
          {"file", plugin.file.string()},
          {"default", plugin.is_default},
          {"summary", plugin.info.summary},
          {"citation", plugin.info.citation},
          {"capabilities", capability_names(plugin.info)},
          {"extensions", plugin.info.extensions},
          {"parameters", parameters}};
}

}  // namespace

void print_error_json(const std::string& message) { print({{"error", message}}); }

void print_bake_json(const MeshOverview& overview, const BakeResult& result, double write_ms) {
  print(json_of(overview, result, write_ms));
}

void print_import_json(const MeshOverview& overview, const ImportResult& result, double write_ms) {
  Json object = json_of(overview, result, write_ms);
  object["repairs"] = Json::object();
  for (const Repair& repair : result.repairs) {
    object["repairs"][repair.kind] = {{"count", repair.count}, {"first", json_of(repair.first)}};
  }
  print(object);
}

void print_info_json(const MeshOverview& overview, const MeshSet& meshes, double read_ms,
                     const Warnings& warnings) {
  Json object = json_of(overview, meshes.frame);
  object["warnings"] = warnings;
  object["ms"] = {{"read", read_ms}, {"bake", 0.0}, {"write", 0.0}, {"stages", Json::object()}};
  object["config"] = meshes.config;
  print(object);
}

void print_export_json(const std::string& file, std::size_t polygons) {
  print({{"file", file}, {"polygons", polygons}});
}

void print_project_json(const std::string& folder, const PluginProject& project) {
  print({{"folder", folder}, {"files", project.files}, {"commands", project.commands}});
}

void print_conformance_json(const ConformanceReport& report) {
  Json checks = Json::array();
  for (const auto& [name, fault] : report.checks) {
    checks.push_back({{"name", name}, {"passed", fault.empty()}, {"fault", fault}});
  }
  print({{"plugin", report.plugin},
         {"passed", report.failures() == 0},
         {"checks", checks},
         {"warnings", report.warnings}});
}

void print_plugins_json(const PluginList& list) {
  Json plugins = Json::array();
  for (const InstalledPlugin& plugin : list.plugins) plugins.push_back(json_of(plugin));
  print({{"plugins", plugins}, {"warnings", list.warnings}});
}

void print_path_json(const Path& path, const PathOptions& options, const std::string& reason,
                     const Warnings& warnings) {
  Json object = json_of(path, options);
  if (!reason.empty()) object["reason"] = reason;
  object["warnings"] = warnings;
  print(object);
}

void print_queries_json(const QueryResults& results, const PathOptions& options,
                        const Warnings& warnings) {
  Json paths = Json::array();
  for (const Path& path : results.paths) paths.push_back(json_of(path, options));
  print({{"results", std::move(paths)},
         {"mean_us", results.mean_us},
         {"prepare_ms", results.prepare_ms},
         {"warnings", warnings}});
}

}  // namespace navkiln::cli
