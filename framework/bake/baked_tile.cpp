#include "baked_tile.hpp"

#include <fmt/core.h>

#include "record_tables.hpp"
#include "shape_checks.hpp"

namespace navkiln {
namespace {

struct StoredSeam {
  CornerId edge;
  std::uint32_t side = 0;
};

struct Run {
  std::int32_t value = 0;
  std::uint32_t count = 0;
};

std::vector<Run> floors_in_runs(const std::vector<Seam>& seams) {
  std::vector<Run> runs;
  for (const Seam& seam : seams) {
    for (const std::int32_t floor : seam.floors) {
      if (runs.empty() || runs.back().value != floor) runs.push_back({floor});
      ++runs.back().count;
    }
  }
  return runs;
}

Offset<schema::StageMesh> encode_mesh(FlatBufferBuilder& builder, const TileMesh& mesh) {
  std::vector<std::uint32_t> corner_counts;
  std::vector<Area> piece_areas;
  std::vector<VertexId> rings;
  std::vector<StoredSeam> stored_seams;
  auto seam = mesh.seams.begin();
  for (const Piece& piece : mesh.pieces) {
    corner_counts.push_back(piece.corners.size());
    piece_areas.push_back(piece.area);
    for (const CornerId corner : piece.corners) {
      if (seam != mesh.seams.end() && seam->edge == corner) {
        stored_seams.push_back({CornerId(rings.size()), seam++->side});
      }
      rings.push_back(mesh.corners[corner]);
    }
  }
  const auto vertices = encode(builder, mesh.vertices);
  const auto corners = store<std::uint32_t>(builder, rings);
  const auto counts = store<std::uint32_t>(builder, corner_counts);
  const auto areas = store<std::uint8_t>(builder, piece_areas);
  const auto points = encode(builder, mesh.surface.points);
  const auto triangles = store<schema::Triangle>(builder, mesh.surface.triangles);
  const auto of_polygon = store<schema::Range>(builder, mesh.surface.of_polygon);
  const auto seams = store<schema::Seam>(builder, stored_seams);
  const auto floors = store<schema::Run>(builder, floors_in_runs(mesh.seams));
  return schema::CreateStageMesh(builder, vertices, corners, counts, areas, points, triangles,
                                 of_polygon, seams, floors, mesh.exact_walls);
}

void require(bool holds) {
  if (!holds) throw Error("the lists of a baked tile do not fit together");
}

void decode_pieces(const schema::StageMesh& stored, std::size_t area_count, TileMesh& mesh) {
  std::vector<std::uint32_t> counts;
  fetch(*stored.corner_counts(), counts);
  require(counts.size() == stored.areas()->size());
  mesh.pieces.reserve(counts.size());
  CornerId first(0);
  for (std::uint32_t i = 0; i < counts.size(); ++i) {
    const std::uint8_t area = stored.areas()->Get(i);
    require(counts[i] >= 3 && counts[i] <= mesh.corners.size() - first.value && area < area_count);
    mesh.pieces.add({.corners = {first, first + counts[i]}, .area = static_cast<Area>(area)});
    first = first + counts[i];
  }
  require(std::ranges::all_of(mesh.corners, [&](VertexId id) { return mesh.vertices.holds(id); }));
  require(surface_index_fault(mesh.surface, mesh.pieces.size()) == nullptr);
}

void decode_seams(const schema::StageMesh& stored, TileMesh& mesh) {
  constexpr double farthest = 1 << 24;
  constexpr std::size_t most_cells = 1 << 24;
  std::vector<StoredSeam> seams;
  std::vector<Run> runs;
  fetch(*stored.seams(), seams);
  fetch(*stored.seam_floors(), runs);
  mesh.seams.reserve(seams.size());
  auto run = runs.begin();
  PolygonId polygon(0);
  std::size_t cells = 0;
  for (const auto& [edge, side] : seams) {
    require(side < all_sides.size() && (mesh.seams.empty() || mesh.seams.back().edge < edge));
    while (mesh.pieces.holds(polygon) && mesh.pieces[polygon].corners.last <= edge) {
      polygon = polygon + 1;
    }
    require(mesh.pieces.holds(polygon));
    const Vec3 start = mesh.vertices[mesh.corners[edge]];
    const Vec3 end = mesh.vertices[mesh.corners[mesh.pieces[polygon].corners.after(edge)]];
    require(ground_distance({}, start) < farthest && ground_distance({}, end) < farthest);
    Seam& seam = mesh.seams.emplace_back(seam_between(start, end, all_sides[side]));
    seam.polygon = polygon;
    seam.edge = edge;
    cells += seam.cell_count();
    require(seam.first < seam.last && cells < most_cells);
    seam.floors.resize(seam.cell_count());
    for (std::int32_t& floor : seam.floors) {
      require(run != runs.end());
      floor = run->value;
      if (--run->count == 0) ++run;
    }
  }
}

TileMesh decode_mesh(const schema::StageMesh& stored, std::size_t area_count) {
  TileMesh mesh{.exact_walls = stored.exact_walls()};
  decode(*stored.vertices(), mesh.vertices);
  decode(*stored.detail_points(), mesh.surface.points);
  fetch(*stored.corners(), mesh.corners);
  fetch(*stored.detail_triangles(), mesh.surface.triangles);
  fetch(*stored.detail_of_polygon(), mesh.surface.of_polygon);
  decode_pieces(stored, area_count, mesh);
  decode_seams(stored, mesh);
  return mesh;
}

Offset<schema::ShellPremises> encode_premises(FlatBufferBuilder& builder,
                                              const ShellPremises& premises) {
  const auto solids = store<std::uint32_t>(builder, premises.solids);
  const auto shells = store<std::uint32_t>(builder, premises.shells);
  const auto sky_boxes = store<std::uint32_t>(builder, premises.sky_boxes);
  const schema::Box reach = encode(premises.reach);
  const schema::Box sky_reach = encode(premises.sky_reach);
  const schema::Amount least_level = encode(premises.least_level);
  return schema::CreateShellPremises(builder, solids, shells, sky_boxes, premises.answers, &reach,
                                     &sky_reach, &least_level, premises.has_open_faces);
}

ShellPremises decode_premises(const schema::ShellPremises& stored) {
  ShellPremises premises{.answers = stored.answers(),
                         .reach = decode(*stored.reach()),
                         .sky_reach = decode(*stored.sky_reach()),
                         .least_level = decode(*stored.least_level()),
                         .has_open_faces = stored.has_open_faces()};
  fetch(*stored.solids(), premises.solids);
  fetch(*stored.shells(), premises.shells);
  fetch(*stored.sky_boxes(), premises.sky_boxes);
  return premises;
}

}  // namespace

std::string BakedTile::bytes() const {
  FlatBufferBuilder builder;
  const auto stored_premises = encode_premises(builder, premises);
  const auto stored_meshes =
      store_each(builder, meshes, [&](const TileMesh& mesh) { return encode_mesh(builder, mesh); });
  const auto names = store_texts(builder, area_names);
  const auto stored_walls = encode(builder, walls);
  const auto volumes = store<std::uint64_t>(builder, volumes_used);
  const auto stored_warnings = store_texts(builder, warnings);
  const auto rows = store<schema::BackFaceRow>(builder, back_faces);
  return finished(builder,
                  schema::CreateBakedTile(builder, faces, inputs, stored_premises, stored_meshes,
                                          names, stored_walls, volumes, stored_warnings, rows));
}

std::shared_ptr<const BakedTile> BakedTile::from(const std::shared_ptr<const RecordBlock>& block) {
  if (auto decoded = std::dynamic_pointer_cast<const BakedTile>(block)) return decoded;
  const std::string bytes = block->bytes();
  const auto& stored = verified<schema::BakedTile>(bytes);
  auto tile = std::make_shared<BakedTile>();
  tile->faces = stored.faces();
  tile->inputs = stored.inputs();
  tile->premises = decode_premises(*stored.premises());
  tile->area_names = fetch(*stored.area_names());
  for (const schema::StageMesh* mesh : *stored.meshes()) {
    tile->meshes.push_back(decode_mesh(*mesh, tile->area_names.size()));
  }
  if (stored.walls() != nullptr) tile->walls = decode(*stored.walls());
  fetch(*stored.volumes_used(), tile->volumes_used);
  for (std::string& warning : fetch(*stored.warnings())) tile->warnings.insert(std::move(warning));
  fetch(*stored.back_faces(), tile->back_faces);
  require(std::ranges::all_of(tile->back_faces, [](const BackFaceRow& row) {
    constexpr std::uint32_t longest_row = 1 << 14;
    return is_finite(row.first) && row.count <= longest_row &&
           row.kind <= static_cast<std::uint32_t>(BackFace::Kind::ceiling);
  }));
  return tile;
}

std::shared_ptr<const BakedTile> with_area_names(std::shared_ptr<const BakedTile> tile,
                                                 const std::vector<std::string>& names) {
  if (tile->area_names == names) return tile;
  const auto copy = std::make_shared<BakedTile>(*tile);
  copy->area_names = names;
  for (TileMesh& mesh : copy->meshes) {
    for (Piece& piece : mesh.pieces) {
      const std::string& name = tile->area_names.at(static_cast<std::size_t>(piece.area));
      piece.area = find_area(names, name);
      if (piece.area != Area::blocked) continue;
      throw Error(fmt::format("a tile has the area type \"{}\", which the level has not", name),
                  "bake the level again, without --reuse");
    }
  }
  return copy;
}

}  // namespace navkiln
