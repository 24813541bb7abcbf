#include <algorithm>
#include <bitset>
#include <navkiln/stages/writer.hpp>

#include "common/bytes.hpp"
#include "common/detour_layout.hpp"
#include "common/losses.hpp"

namespace navkiln {
namespace {

using namespace kit::detour;

// An area type has the number that the user gave it, or that an import named it after. The others
// take the lowest free ones in the order of their names.
std::vector<std::uint8_t> number_areas(const std::vector<std::string>& names,
                                       std::map<std::string, std::uint8_t> ids) {
  std::bitset<area_count> taken;
  for (const auto& [name, id] : ids) taken.set(id);
  for (std::size_t id = 0; id < area_count; ++id) {
    const std::string name = plain_area_name(id);
    if (taken[id] || find_area(names, name) == Area::blocked) continue;
    taken[id] = ids.try_emplace(name, id).second;
  }
  std::vector<std::string> sorted = names;
  std::sort(sorted.begin(), sorted.end());
  std::size_t next = 1;
  for (const std::string& name : sorted) {
    if (ids.contains(name)) continue;
    while (next < area_count && taken[next]) ++next;
    if (next == area_count) {
      throw Error("the mesh has " + std::to_string(names.size()) + " area types; Detour has 64",
                  "give several the same number in writer.detour.areas");
    }
    ids[name] = next++;
  }
  std::vector<std::uint8_t> numbers;
  numbers.reserve(names.size());
  for (const std::string& name : names) numbers.push_back(ids[name]);
  return numbers;
}

class DetourWriter final : public Writer {
 public:
  static PluginInfo describe() {
    return {
        .name = "detour",
        .summary = "A RecastDemo tile set, which an unchanged Detour loads",
        .extensions = {"bin"},
        .parameters = {
            area_ids_parameter(),
            {.name = "tile_size",
             .default_value = 0.0,
             .min = 0,
             .max = 1e9,
             .unit = "level units",
             .help = "A tile's side. 0 makes one tile if that can hold the mesh, and else a few"},
            {.name = "wide_references",
             .default_value = false,
             .help = "For a Detour built with DT_POLYREF64"},
            {.name = "origin",
             .default_value = std::vector<Vec3>{},
             .help = "One point, which is subtracted from all, so that floats hold a far mesh"}}};
  }

  explicit DetourWriter(const Parameters& parameters)
      : area_ids_(named_area_ids(parameters)),
        options_{.tile_size = parameters.number("tile_size"),
                 .wide_references = parameters.flag("wide_references")} {
    const std::vector<Vec3>& origin = parameters.points("origin");
    if (origin.size() > 1) throw Error("writer.detour.origin has several points", "give one");
    if (!origin.empty()) options_.origin = origin.front();
  }

  // Detour always has Y up, so the level's frame plays no part.
  std::string write(const WriteRequest& request, Context& context) const override {
    using enum kit::Loss;
    kit::warn_of_losses("a Detour tile set", {attributes_but_flags, link_costs, routes}, request,
                        context);
    const NavMesh& mesh = request.mesh;
    const std::vector<std::uint8_t> area_ids = number_areas(mesh.area_names, area_ids_);
    const Layout layout = lay_out(mesh, options_);
    const TileSet set = encode(mesh, layout, options_, area_ids);

    std::string file;
    kit::append_bytes(file, set.header);
    for (std::uint64_t index = 0; index < set.tiles.size(); ++index) {
      // A tile's reference is its revision, which is 1, its number, and a polygon's, which is 0.
      const std::uint64_t size = set.tiles[index].size();
      if (options_.wide_references) {
        kit::append_bytes(file, std::array{(std::uint64_t{1} << 28 | index) << 20, size});
      } else {
        const std::uint64_t reference = (1U << layout.tile_bits() | index) << layout.polygon_bits();
        kit::append_bytes(file, reference | size << 32);
      }
      file += set.tiles[index];
    }
    return file;
  }

 private:
  std::map<std::string, std::uint8_t> area_ids_;
  LayoutOptions options_;
};

}  // namespace
}  // namespace navkiln

NAVKILN_PLUGIN(navkiln::DetourWriter)
