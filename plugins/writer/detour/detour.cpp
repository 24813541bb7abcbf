#include <navkiln/stages/writer.hpp>
#include <set>

#include <navkiln/kit/bytes.hpp>
#include "labels.hpp"
#include "shared/text/losses.hpp"
#include "shared/text/text.hpp"

namespace navkiln {
namespace {

using namespace detour;
using Ends = std::optional<std::array<Vec3, 2>>;

// For each link, where a world attaches it, if it does.
std::vector<Ends> attached_ends(const WriteRequest& request) {
  const std::vector<Link>& links = request.mesh.links;
  std::vector<Ends> ends(links.size());
  if (request.queries == nullptr) {
    for (std::size_t i = 0; i < links.size(); ++i) ends[i] = {links[i].from, links[i].to};
    return ends;
  }
  const auto& passages = request.queries->mesh().passages;
  for (const PassageId id : passages.ids()) {
    const Passage& passage = passages[id];
    const Link& link = *passage.link;
    const Vec3 from = passage.from.position;
    const Vec3 to = passage.to.position;
    const bool is_way_back =
        link.both_ways && distance(from, link.to) + distance(to, link.from) <
                              distance(from, link.from) + distance(to, link.to);
    ends[&link - links.data()] = is_way_back ? std::array{to, from} : std::array{from, to};
  }
  return ends;
}

// A link with no user id gets its place among the mesh's, which the game can look up in a JSON
// export. If another link has that number, it gets a free one past the last place.
std::vector<std::uint32_t> user_ids(const std::vector<Link>& links) {
  std::set<std::uint32_t> given;
  for (const Link& link : links) {
    if (link.user_id) given.insert(*link.user_id);
  }
  std::vector<std::uint32_t> ids;
  ids.reserve(links.size());
  auto spare = static_cast<std::uint32_t>(links.size());
  for (const Link& link : links) {
    auto id = static_cast<std::uint32_t>(ids.size());
    while (!link.user_id && given.contains(id)) id = spare++;
    ids.push_back(link.user_id.value_or(id));
  }
  return ids;
}

std::vector<Connection> connections(const WriteRequest& request, const Labeller& labeller,
                                    Context& context) {
  const std::vector<Link>& links = request.mesh.links;
  const std::vector<Ends> ends = attached_ends(request);
  const std::vector<std::uint32_t> ids = user_ids(links);
  std::vector<Connection> attached;
  const Link* first_loose = nullptr;
  for (std::size_t i = 0; i < links.size(); ++i) {
    const Link& link = links[i];
    if (const Ends& both = ends[i]) {
      attached.push_back(
          {link.name, both->front(), both->back(), link.both_ways, labeller.of(link), ids[i]});
    } else if (first_loose == nullptr) {
      first_loose = &link;
    }
  }
  if (first_loose != nullptr) {
    const std::size_t others = links.size() - attached.size() - 1;
    context.warn("left out, since an end is off the mesh: the link \"" +
                 text::printable(first_loose->name) + '"' +
                 (others > 0 ? " and " + std::to_string(others) + " more" : "") +
                 "\nmove that end onto a floor");
  }
  return attached;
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
            flags_parameter(),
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
        flags_(named_flags(parameters)),
        options_{.tile_size = parameters.number("tile_size"),
                 .wide_references = parameters.flag("wide_references")} {
    const std::vector<Vec3>& origin = parameters.points("origin");
    if (origin.size() > 1) throw Error("writer.detour.origin has several points", "give one");
    if (!origin.empty()) options_.origin = origin.front();
  }

  // Detour always has Y up, so the level's frame plays no part.
  std::string write(const WriteRequest& request, Context& context) const override {
    using enum text::Loss;
    text::warn_of_losses("a Detour tile set", {attributes_but_flags, link_costs, routes}, request,
                         context);
    const NavMesh& mesh = request.mesh;
    const Labeller labeller(mesh, area_ids_, flags_);
    const Layout layout = lay_out(mesh, options_, connections(request, labeller, context));
    const TileSet set = encode(mesh, layout, options_, labeller.of_polygons());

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
  Numbers area_ids_;
  Numbers flags_;
  LayoutOptions options_;
};

}  // namespace
}  // namespace navkiln

NAVKILN_PLUGIN(navkiln::DetourWriter)
