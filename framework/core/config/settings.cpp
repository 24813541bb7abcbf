#include "settings.hpp"

#include <fmt/core.h>

#include <navkiln/stages/partition.hpp>
#include <navkiln/stages/planner.hpp>
#include <navkiln/stages/region_builder.hpp>
#include <navkiln/stages/smoother.hpp>
#include <stdexcept>

#include "config_data.hpp"
#include "links.hpp"
#include "own_keys.hpp"
#include "sections.hpp"
#include "stage_choice.hpp"
#include "toml_text.hpp"
#include "volumes.hpp"

namespace navkiln {
namespace {

Value only(Value root, const Names& tables) {
  std::erase_if(root.children.own(),
                [&](const Value& member) { return !contains(tables, member.name); });
  return root;
}

// A mesh has its volumes and links baked in, and they may be most of its config by far.
std::string without_shapes(std::string_view toml) {
  std::string kept;
  while (!toml.empty()) {
    const std::string_view table = toml.substr(0, std::min(toml.find("\n["), toml.size() - 1) + 1);
    if (!table.starts_with("[[volumes]]\n") && !table.starts_with("[[links]]\n")) kept += table;
    toml.remove_prefix(table.size());
  }
  return kept;
}

// The mesh's frame, as a config would say it.
Value frame_layer(Frame frame, const Value& written) {
  const std::string up = frame.up == Frame::Up::y ? "y" : "z";
  const Value* written_up = written.table("input").find("up");
  if (written_up != nullptr && written_up->choice({"y", "z"}) != up) {
    written_up->fail(
        fmt::format("is \"{}\", but the mesh was baked with \"{}\"", written_up->text(), up),
        "leave it out, since the mesh knows its frame, or bake the level again");
  }
  return parse_assignment("input.up=" + toml_text(up));
}

// A cost is never wrong, since a reader may bring area types of its own. A slip is likelier.
void warn_of_idle_costs(const Value& written, const Names& area_names, Names& warnings) {
  for (const Value& cost : written.table("costs").members()) {
    if (contains(area_names, cost.name)) continue;
    warnings.push_back(
        fmt::format("{}: {} is the cost of no known area type\n{}the known ones are {}",
                    cost.where(), cost.key, did_you_mean(cost.name, area_names), join(area_names)));
  }
}

void warn_of_resized_agents(const std::vector<Agent>& agents, const Value& stored,
                            Names& warnings) {
  if (stored.find("agent") == nullptr) return;
  for (const Agent& baked : read_agents(stored)) {
    for (const Agent& agent : agents) {
      const bool same_size = agent.radius == baked.radius && agent.height == baked.height &&
                             agent.climb == baked.climb && agent.slope == baked.slope;
      if (agent.name != baked.name || same_size) continue;
      warnings.push_back(fmt::format(
          "the mesh of the agent \"{}\" was baked for radius {}, height {}, climb {} and slope {}\n"
          "another size takes effect only when the level is baked again",
          baked.name, baked.radius, baked.height, baked.climb, baked.slope));
    }
  }
}

std::string tables_to_toml(const Value& list) {
  std::string text;
  for (const Value& table : list.children) {
    text += fmt::format("\n[[{}]]\n", list.name);
    for (const Value& member : table.members()) {
      text += fmt::format("{} = {}\n", member.name, toml_value(member));
    }
  }
  return text;
}

Names names_of(const StageChoice& choice, Capability capability, bool has_it) {
  Names names;
  Names ignored;
  for (const VettedPlugin& plugin : choice.catalog().all(choice.kind().name, ignored)) {
    if (plugin.info().has(capability) == has_it) names.push_back(plugin.info().name);
  }
  return names;
}

}  // namespace

Settings::Settings(const Config& config) {
  const Value& written = ConfigData::of(config).root;
  read(written, {}, config);

  Names area_names{"ground"};
  for (const auto& [area, patterns] : areas) add_new(area_names, {area});
  for (const Volume& volume : volumes) add_new(area_names, {volume.area});
  for (const Link& link : links) add_new(area_names, {link.area});
  warn_of_idle_costs(written, area_names, warnings);
}

Settings::Settings(const MeshSet& meshes, const Config& config, const Names& more_areas) {
  const Value& written = ConfigData::of(config).root;
  const Value stored = parse_toml(without_shapes(meshes.config), "the mesh's config");
  Value root = only(stored, {"agent", "agents", "costs"});
  root.merge(frame_layer(meshes.frame, written));
  root.merge(written);
  read(root, only(stored, {Planner::stage, Smoother::stage}), config);

  warn_of_resized_agents(agents, stored, warnings);
  Names area_names;
  for (const auto& mesh : meshes.meshes) add_new(area_names, mesh->area_names);
  add_new(area_names, more_areas);
  if (!meshes.meshes.empty()) warn_of_idle_costs(written, area_names, warnings);
}

std::map<std::string, double> stored_costs(const MeshSet& meshes) try {
  return read_costs(parse_toml(without_shapes(meshes.config), "the mesh's config"));
} catch (const Error&) {
  return {};
}

void Settings::read(const Value& root, const Value& stored, const Config& config) {
  check_top_level_keys(root);
  input = read_input(root);
  import = read_import(root);
  agents = read_agents(root);
  grid = read_grid(root, agents);
  rebake = read_rebake(root);
  snap = read_snap(root);
  crowd = read_crowd(root);
  areas = read_areas(root);
  costs = read_costs(root);
  if (const Value* value = root.find("seed")) seed = value->integer(own_key("seed").range);

  if (const Value* list = root.find("volumes")) {
    for (const Value& table : list->list("[[volumes]], with two brackets, before each volume")) {
      volumes.push_back(read_volume(table, input.frame));
    }
    shapes_toml_ += tables_to_toml(*list);
  }
  if (const Value* list = root.find("links")) {
    links = read_links(list->list("[[links]], with two brackets, before each link"), input.frame);
    shapes_toml_ += tables_to_toml(*list);
  }

  const auto catalog = std::make_shared<const Catalog>(ConfigData::of(config).catalog);
  for (const StageKind& kind : stage_kinds()) {
    choices_.push_back(std::make_shared<const StageChoice>(
        kind, catalog, input.frame, root.table(kind.name), stored.table(kind.name), warnings));
  }
}

void Settings::check_combination() const {
  const StageChoice& regions = choice(RegionBuilder::stage);
  const StageChoice& partition = choice(Partition::stage);
  const VettedPlugin maker = regions.plugins().front();
  const VettedPlugin taker = partition.plugins().front();
  if (!maker.info().has(Capability::makes_overlap) || taker.info().has(Capability::takes_overlap)) {
    return;
  }

  Names ways;
  const Names takers = names_of(partition, Capability::takes_overlap, true);
  if (!takers.empty()) ways.push_back("partition.use to " + join(takers, "or"));
  const Names flat_makers = names_of(regions, Capability::makes_overlap, false);
  if (!flat_makers.empty()) ways.push_back("regions.use to " + join(flat_makers, "or"));
  throw Error(fmt::format("{} makes regions that may lie above themselves, and {} cannot cut those",
                          maker.label(), taker.label()),
              ways.empty() ? "install a partition that takes overlapping outlines"
                           : "set " + join(ways, "or else"));
}

std::string Settings::to_toml() const {
  std::string text = sections_to_toml(*this);
  for (const auto& stage : choices_) {
    if (!stage->kind().is_of_crowds) text += stage->to_toml();
  }
  return text + shapes_toml_;
}

std::string Settings::crowd_to_toml() const {
  std::string text = crowd.to_toml();
  for (const auto& stage : choices_) {
    if (stage->kind().is_of_crowds) text += stage->to_toml();
  }
  return text;
}

std::string Settings::to_toml(std::string_view stage) const { return choice(stage).to_toml(); }

const StageChoice& Settings::choice(std::string_view stage) const {
  for (const auto& candidate : choices_) {
    if (candidate->kind().name == stage) return *candidate;
  }
  throw std::logic_error(fmt::format("the stage \"{}\" is missing from stage_kinds()", stage));
}

std::vector<Loaded<Stage>> Settings::create_stage(std::string_view stage) const {
  const StageChoice& chosen = choice(stage);
  std::vector<Loaded<Stage>> created;
  for (const VettedPlugin& plugin : chosen.plugins()) created.push_back(chosen.create(plugin));
  if (created.empty() && !chosen.kind().is_list) {
    throw std::logic_error(fmt::format("without {}.use, the file decides on the plugin", stage));
  }
  return created;
}

}  // namespace navkiln
