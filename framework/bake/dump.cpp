#include "dump.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "config_data.hpp"
#include "stage_context.hpp"
#include "stage_kinds.hpp"
#include "tile_layout.hpp"

namespace navkiln {
namespace {

namespace fs = std::filesystem;

std::string without_slashes(std::string text) {
  std::replace(text.begin(), text.end(), '/', '-');
  return text;
}

// Whether it is named "AGENT-NN-STAGE-PLUGIN.png", or after one of the host's steps.
bool is_picture_of(const std::string& agent, const fs::path& file) {
  const std::string name = file.filename().string();
  const std::string prefix = without_slashes(agent) + "-";
  const std::size_t number_end = name.find_first_not_of("0123456789", prefix.size());
  if (!name.starts_with(prefix) || !name.ends_with(".png") || number_end != prefix.size() + 2) {
    return false;
  }
  const std::string step = name.substr(number_end);
  const Names stages = stage_names();
  return step == "-map.png" || step == "-open-field.png" || step == "-stitch.png" ||
         std::any_of(stages.begin(), stages.end(),
                     [&](const std::string& stage) { return step.starts_with("-" + stage + "-"); });
}

// A window that holds all of the turned one.
Bounds turned(const Bounds& window, const MapTurn& turn) {
  if (turn.is_none() || window.empty()) return window;
  Bounds box;
  for (const double x : {window.low.x, window.high.x}) {
    for (const double z : {window.low.z, window.high.z}) {
      if (!is_finite({x, 0, z})) return SketchOptions().window;
      box.add(turn({x, 0, z}));
    }
  }
  return box;
}

void turn_all(const MapTurn& turn, Sketch& sketch) {
  for (Vec3& vertex : sketch.faces.vertices) vertex = turn(vertex);
  for (auto* lines : {&sketch.diagram.walls, &sketch.diagram.portals}) {
    for (auto& line : *lines) line = {turn(line[0]), turn(line[1])};
  }
}

Config without_chosen_writer(const Config& config) {
  ConfigData data = ConfigData::of(config);
  for (Value& table : data.root.children.own()) {
    if (table.name != Writer::stage) continue;
    std::erase_if(table.children.own(), [](const Value& member) { return member.name == "use"; });
  }
  return data.to_config();
}

}  // namespace

Dump::Dump(const BakeOptions& options, const Config& config)
    : folder_(options.dump),
      wanted_(options.sketches),
      settings_(without_chosen_writer(config)),
      saved_(settings_.agents.size()) {
  if (folder_.empty()) return;
  writer_ = settings_.writer_for("picture.png");
  check_writable_folder(folder_);
}

void Dump::write_pictures(const MeshSet& meshes) const {
  if (pictures_.empty()) return;
  for (const NewFile& picture : pictures_) meshes.refuse_to_replace_source(picture.path);
  // Those of another pipeline would stand between the new ones.
  std::vector<fs::path> earlier;
  std::error_code ignored;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder_, ignored)) {
    for (const Agent& agent : settings_.agents) {
      if (is_picture_of(agent.name, entry.path())) earlier.push_back(entry.path());
    }
  }
  std::erase_if(earlier, [&](const fs::path& file) { return meshes.has_source(file); });
  replace_files(pictures_, earlier);
}

void Dump::begin(const Level& level, std::size_t tile_count) {
  area_names_ = level.area_names;
  turn_ = MapTurn(level.scene);
  wanted_.window = turned(wanted_.window, turn_.inverse());
  tiles_.resize(tile_count);
}

TileSketcher* Dump::sketchers(std::size_t index, const Tile& tile) {
  if (!TileSketcher(tile, wanted_.window, false).sees_anything()) return nullptr;
  for (const Agent& agent : settings_.agents) {
    tiles_[index].emplace_back(tile_for(agent, tile), wanted_.window, wanted_.receive != nullptr);
  }
  return tiles_[index].data();
}

void Dump::save_tiles() {
  std::erase_if(tiles_, [](const auto& tile) { return tile.empty(); });
  // The first sketch has every voxel, and so all that the others have.
  for (std::vector<TileSketcher>& tile : tiles_) {
    for (const Vec3& point : tile.front().sketches().front().faces.vertices) {
      view_.add(turn_(point));
    }
  }
  const std::size_t steps = tiles_.empty() ? 0 : tiles_.front().front().sketches().size();
  for (std::size_t agent = 0; agent < settings_.agents.size(); ++agent) {
    for (std::size_t step = 0; step < steps; ++step) {
      Sketch whole{.faces = {.area_names = area_names_}};
      for (std::vector<TileSketcher>& tile : tiles_) {
        const Sketch part = std::move(tile[agent].sketches().at(step));
        whole.step = part.step;
        append(part, whole);
      }
      turn_all(turn_, whole);
      save(agent, std::move(whole));
    }
  }
}

void Dump::save(std::size_t agent, Sketch sketch) {
  if (wanted_.receive) wanted_.receive(settings_.agents[agent], sketch);
  if (folder_.empty() || view_.empty() || sketch.step == distance_step) return;
  draw_picture(agent, std::move(sketch));
}

void Dump::draw_picture(std::size_t agent, Sketch sketch) {
  const int number = ++saved_[agent];
  const std::string& name = settings_.agents[agent].name;
  sketch.faces.agent = settings_.agents[agent];
  sketch.diagram.title = fmt::format("{:02} {}, agent {}", number, sketch.step, name);
  sketch.diagram.view = view_;
  StageContext context;
  std::string picture = writer_.call([&](const Writer& writer) {
    return writer.write(
        {.mesh = sketch.faces, .frame = settings_.input.frame, .diagram = &sketch.diagram},
        context);
  });
  pictures_.push_back(
      {folder_ / without_slashes(fmt::format("{}-{:02}-{}.png", name, number, sketch.step)),
       std::move(picture)});
}

}  // namespace navkiln
