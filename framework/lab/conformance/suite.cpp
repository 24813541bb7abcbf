#include "suite.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <future>
#include <navkiln/plugins.hpp>
#include <navkiln/stages/avoidance.hpp>
#include <navkiln/stages/contour_tracer.hpp>
#include <navkiln/stages/erosion.hpp>
#include <navkiln/stages/generator.hpp>
#include <navkiln/stages/partition.hpp>
#include <navkiln/stages/planner.hpp>
#include <navkiln/stages/region_builder.hpp>
#include <navkiln/stages/smoother.hpp>
#include <navkiln/stages/steering.hpp>
#include <navkiln/stages/voxelizer.hpp>
#include <navkiln/stages/wall_fitter.hpp>

#include "config_data.hpp"
#include "default_plugins.hpp"
#include "settings.hpp"
#include "stage_kinds.hpp"
#include "toml_text.hpp"

namespace navkiln {
namespace conformance {
namespace {

void keep_only(const Names& names, Value& table) {
  std::erase_if(table.children.own(),
                [&](const Value& member) { return !contains(names, member.name); });
}

// The checks know the right answers only for their own agent, grid and frame.
Config parameters_for(const VettedPlugin& plugin, const Config& config) {
  ConfigData data = ConfigData::of(config);
  data.catalog.add(plugin);
  data.to_config().check();

  keep_only({plugin.stage(), "areas"}, data.root);
  for (Value& table : data.root.children.own()) {
    if (table.name == plugin.stage()) {
      keep_only({plugin.info().name}, table);
    } else {
      for (Value& area : table.children.own()) {
        area.content = Value::ListTag();  // the name stays, and matches nothing
        area.children = {};
        area.typed.reset();
      }
    }
  }
  return data.to_config();
}

// In a list, a plugin runs after the defaults.
std::string use_of(const VettedPlugin& plugin, const std::string& spelling) {
  const StageKind& kind = *find_stage_kind(plugin.stage());
  const std::string& name = plugin.info().name;
  if (!kind.is_list) return toml_text(spelling);
  Names names = default_plugins(kind.name);
  if (!contains(names, name)) names.push_back(name);
  std::ranges::replace(names, name, spelling);
  return toml_texts(names);
}

VettedPlugin find_plugin(const std::string& which, const Config& config) {
  std::error_code ignored;
  const std::size_t slash = which.find('/');
  const bool is_label = slash != std::string::npos && is_plugin_name(which.substr(slash + 1)) &&
                        !std::filesystem::is_regular_file(which, ignored);
  if (!is_label) return VettedPlugin::load(which);
  const InstalledPlugin found =
      list_plugins(which, ConfigData{.catalog = ConfigData::of(config).catalog}.to_config())
          .plugins.front();
  return ConfigData::of(config).catalog.get(found.stage, found.info.name);
}

}  // namespace

Suite::Suite(VettedPlugin plugin, const Config& config, const ConformanceOptions& options)
    : plugin_(std::move(plugin)),
      options_(options),
      config_(parameters_for(plugin_, config)),
      report_{.plugin = plugin_.label()} {
  config_.set(plugin_.stage() + ".use=" + use_of(plugin_, plugin_.info().name));
  if (plugin_.stage() == RegionBuilder::stage && plugin_.info().has(Capability::makes_overlap)) {
    const std::string taker = companion(Partition::stage, Capability::takes_overlap);
    if (!taker.empty()) config_.set("partition.use=" + taker);
  }
  // Exact walls would hide the walls that these get wrong.
  if (contains({Voxelizer::stage, Erosion::stage, ContourTracer::stage}, plugin_.stage())) {
    config_.set(use_plugin_that_keeps_walls(ConfigData::of(config_).catalog, WallFitter::stage));
  }
  Settings(config_).check_combination();
}

std::string Suite::companion(const std::string& stage, Capability capability) const {
  return ConfigData::of(config_).catalog.name_with(stage, capability);
}

bool Suite::check(const std::string& name, const std::function<void()>& body) {
  CheckResult& result = report_.checks.emplace_back(CheckResult{name});
  try {
    body();
  } catch (const std::exception& failure) {
    // The remedy on the second line is for those who use the plugin.
    const std::string text = failure.what();
    result.fault = text.substr(0, text.find('\n'));
    if (result.fault.empty()) result.fault = "it threw an error with no message";
    if (evidence_ && !options_.failures.empty()) save_evidence(result);
  }
  evidence_ = nullptr;
  if (options_.progress) options_.progress(result);
  return result.fault.empty();
}

void Suite::save_evidence(CheckResult& result) try {
  const std::filesystem::path folder = options_.failures / std::to_string(report_.checks.size());
  Evidence evidence = evidence_();
  for (NewFile& file : evidence.files) file.path = folder / file.path;
  replace_files(evidence.files);
  if (evidence.meshes) evidence.meshes->save(folder / "mesh.navkiln");

  evidence.command.insert(evidence.command.end(), {"-c", "./config.toml"});
  for (std::string& word : evidence.command) {
    if (word.starts_with("./")) word = (folder / word.substr(2)).string();
  }
  if (!plugin_.file().empty()) {
    const std::string use =
        use_of(plugin_, std::filesystem::absolute(plugin_.file()).generic_string());
    evidence.command.insert(evidence.command.end(), {"--set", plugin_.stage() + ".use=" + use});
  }
  result.saved = folder;
  result.repeat = evidence.command;
} catch (const Error& error) {
  add_new(report_.warnings, {error.what()});
}

void Suite::check_determinism(const std::function<std::string()>& result) {
  check(same_twice, [&] {
    const std::string first = result();
    expect(result() == first, "the second result differs from the first");
  });
  check(same_on_threads, [&] {
    const std::string alone = result();
    // Threads of its own, since an executor may run all of its jobs on the calling one.
    std::vector<std::future<std::string>> results(thread_count);
    for (auto& each : results) each = std::async(std::launch::async, result);
    for (auto& each : results) expect(each.get() == alone, "another thread gets another result");
  });
}

}  // namespace conformance

ConformanceReport test_plugin(const std::string& plugin, const Config& config,
                              const ConformanceOptions& options) {
  using namespace conformance;
  Suite suite(find_plugin(plugin, config), config, options);
  const std::string stage = suite.plugin().stage();
  if (stage != Reader::stage && !options.samples.empty()) {
    throw Error(
        fmt::format("{} is no reader, so it has no use for samples", suite.plugin().label()),
        "leave them out: its suite makes its own levels");
  }

  suite.check("has a summary",
              [&] { expect(!suite.plugin().info().summary.empty(), "its describe() gives none"); });
  const bool starts = suite.check("starts with its parameters", [&] {
    static_cast<void>(Settings(suite.config()).create_stage(stage));
  });
  if (!starts) return suite.report();

  if (stage == Reader::stage) {
    check_reader(suite);
  } else if (stage == Writer::stage) {
    check_writer(suite);
  } else if (stage == Planner::stage || stage == Smoother::stage) {
    check_query_stage(suite);
  } else if (stage == Steering::stage) {
    check_steering(suite);
  } else if (stage == Avoidance::stage) {
    check_avoidance(suite);
  } else if (stage == Generator::stage && suite.plugin().info().has(Capability::vector_maps)) {
    check_map_generator(suite);
  } else {
    check_bake_stage(suite);
  }
  return suite.report();
}

}  // namespace navkiln
