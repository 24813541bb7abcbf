#pragma once

#include <navkiln/bake.hpp>
#include <navkiln/import.hpp>
#include <navkiln/plugins.hpp>
#include <string>
#include <vector>

#include "answers.hpp"
#include "conformance.hpp"
#include "level_info.hpp"
#include "project.hpp"

// Each prints one JSON object on standard output.
namespace navkiln::cli {

using Warnings = std::vector<std::string>;

void print_error_json(const std::string& message);
void print_bake_json(const MeshOverview& overview, const BakeResult& result, double write_ms);
void print_part_json(const std::string& file, Shard shard, const BakeResult& result,
                     double write_ms);
void print_import_json(const MeshOverview& overview, const ImportResult& result, double write_ms);
void print_info_json(const MeshOverview& overview, const MeshSet& meshes, double read_ms,
                     const Warnings& warnings);
void print_export_json(const std::string& file, std::size_t polygons);
void print_plugins_json(const PluginList& list);
void print_project_json(const std::string& folder, const PluginProject& project);
void print_conformance_json(const ConformanceReport& report);
void print_level_json(const LevelOverview& level);
void print_path_json(const QueryResults& one, const PathOptions& options);
void print_queries_json(const QueryResults& results, const PathOptions& options);

}  // namespace navkiln::cli
