#include "coarse_graph.hpp"

#include <algorithm>
#include <functional>

#include "file_header.hpp"
#include "mesh_tables.hpp"
#include "mesh_tile.hpp"
#include "sort_unique.hpp"

namespace navkiln {
namespace {

bool is_amount(double value) { return value >= 0 && value < infinity; }

}  // namespace

std::string encode_overview(const Overview& overview) {
  FlatBufferBuilder builder;
  const MeshSummary& mesh = overview.summary;
  const auto tiles = store<schema::TileSummary>(builder, overview.tiles);
  const auto islands = store<double>(builder, mesh.island_areas);
  const auto hash = builder.CreateString(mesh.hash);
  const schema::Point low = encode(mesh.bounds.low);
  const schema::Point high = encode(mesh.bounds.high);
  return finished(builder,
                  schema::CreateOverview(builder, tiles, mesh.area, islands, &low, &high, hash,
                                         overview.link_snap.across, overview.link_snap.height,
                                         overview.least_link_ratio));
}

Overview decode_overview(std::string_view bytes) {
  const auto& stored = verified<schema::Overview>(bytes);
  Overview overview{.summary = {.area = stored.area(),
                                .bounds = {decode(*stored.low()), decode(*stored.high())},
                                .hash = stored.hash()->str()},
                    .link_snap = {stored.link_snap_across(), stored.link_snap_height()},
                    .least_link_ratio = stored.least_link_ratio()};
  fetch(*stored.tiles(), overview.tiles);
  fetch(*stored.island_areas(), overview.summary.island_areas);
  const auto is_sound = [](const TileSummary& tile) {
    return is_in_range(tile.key) && is_amount(tile.overhang) && is_amount(tile.area);
  };
  if (!is_amount(overview.least_link_ratio) || !std::ranges::all_of(overview.tiles, is_sound) ||
      std::ranges::adjacent_find(overview.tiles, std::greater_equal(), &TileSummary::key) !=
          overview.tiles.end()) {
    throw Error("its tiles are out of order or out of range");
  }
  return overview;
}

std::string encode_ways(const TileWays& ways) {
  FlatBufferBuilder builder;
  const auto gates = store<schema::Gate>(builder, ways.gates);
  const auto links = store<schema::LinkGate>(builder, ways.links);
  const auto rates = store<schema::AreaRate>(builder, ways.rates);
  const auto codes = store<std::uint16_t>(builder, ways.codes);
  return finished(builder, schema::CreateTileWays(builder, gates, links, rates, codes, ways.unit));
}

TileWays decode_ways(std::string_view bytes, std::size_t tiles, std::size_t areas) {
  const auto& stored = verified<schema::TileWays>(bytes);
  TileWays ways{.unit = stored.unit()};
  fetch(*stored.gates(), ways.gates);
  fetch(*stored.links(), ways.links);
  fetch(*stored.rates(), ways.rates);
  fetch(*stored.codes(), ways.codes);

  const std::size_t count = ways.gates.size();
  const auto is_known = [&](Area area) { return static_cast<std::size_t>(area) < areas; };
  const auto is_gate = [&](const Gate& gate) {
    return gate.next_tile.value < tiles && is_finite({gate.x, gate.y, gate.z});
  };
  const auto is_link = [&](const LinkGate& link) {
    return is_known(link.area) && link.length >= 0 && is_finite({link.far_x, 0, link.far_z});
  };
  const auto is_rate = [&](const AreaRate& rate) { return is_known(rate.area) && rate.rate > 0; };
  if (ways.links.size() > count || !is_amount(ways.unit) ||
      (!ways.codes.empty() && ways.codes.size() != count * (count + 1) / 2) ||
      !std::ranges::all_of(ways.gates, is_gate) || !std::ranges::all_of(ways.links, is_link) ||
      !std::ranges::all_of(ways.rates, is_rate) ||
      !std::ranges::is_sorted(ways.gates, {}, &Gate::portal)) {
    throw Error("its gates are out of order or out of range");
  }
  return ways;
}

std::string encode_link_names(const MeshSet& set) {
  std::vector<std::uint64_t> names;
  for (const auto& mesh : set.meshes) {
    for (const Link& link : mesh->links) names.push_back(checksum_of(link.name));
  }
  sort_unique(names);
  FlatBufferBuilder builder;
  return finished(builder, schema::CreateLinkNames(builder, store<std::uint64_t>(builder, names)));
}

std::vector<std::uint64_t> decode_link_names(std::string_view bytes) {
  std::vector<std::uint64_t> names;
  fetch(*verified<schema::LinkNames>(bytes).names(), names);
  if (!std::ranges::is_sorted(names)) throw Error("they are out of order");
  return names;
}

}  // namespace navkiln
