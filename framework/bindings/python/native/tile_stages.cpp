#include <navkiln/stages/filter.hpp>
#include <navkiln/stages/marker.hpp>
#include <navkiln/stages/partition.hpp>
#include <navkiln/stages/region_builder.hpp>
#include <navkiln/stages/simplifier.hpp>

#include "scripts.hpp"

namespace navkiln::python {
namespace {

double degrees(Slope slope) { return slope / 100.0; }

py::dict dict_of(const Tile& tile) {
  return py::dict("x"_a = tile.x, "z"_a = tile.z, "width"_a = tile.width, "depth"_a = tile.depth,
                  "halo"_a = tile.halo, "origin"_a = array_of(tile.grid.origin),
                  "cell"_a = tile.grid.cell, "cell_height"_a = tile.grid.cell_height);
}

py::tuple tuple_of(const GridAgent& agent) {
  return py::make_tuple(agent.radius, agent.height, agent.climb, degrees(agent.slope));
}

py::dict arrays_of(const SolidField& field, const SpanAreas& areas) {
  return py::dict("first"_a = numbers_of(field.first),
                  "bottom"_a = column_of<std::int32_t>(field.spans, &Span::bottom),
                  "top"_a = column_of<std::int32_t>(field.spans, &Span::top),
                  "slope"_a = column_of<double>(
                      field.spans, [](const Span& span) { return degrees(span.slope); }),
                  "area"_a = column_of<std::uint8_t>(areas, std::identity()));
}

py::dict arrays_of(const OpenField& field) {
  const auto sides = [](const auto& ids) { return row_of(ids); };
  return py::dict("first"_a = numbers_of(field.first),
                  "x"_a = column_of<std::int32_t>(field.cell, &Cell::x),
                  "z"_a = column_of<std::int32_t>(field.cell, &Cell::z),
                  "height"_a = column_of<std::int32_t>(field.height, std::identity()),
                  "ceiling"_a = column_of<std::int32_t>(field.ceiling, std::identity()),
                  "area"_a = column_of<std::uint8_t>(field.area, std::identity()),
                  "neighbours"_a = rows_of(field.neighbours, sides));
}

py::dict arrays_of(const Outlines& source) {
  return py::dict("vertices"_a = rows_of(source.vertices,
                                         [](const Vertex& each) { return row_of(each.position); }),
                  "corners"_a = column_of<std::int32_t>(
                      source.corners, [](const auto& each) { return number_of(each.vertex); }),
                  "across"_a = column_of<std::int32_t>(
                      source.corners, [](const auto& each) { return number_of(each.across); }),
                  "corner_ranges"_a = rows_of(source.rings, range_of<CornerId>),
                  "ring_ranges"_a = rows_of(source.outlines,
                                            [](const auto& each) { return range_of(each.rings); }),
                  "regions"_a = column_of<std::int32_t>(
                      source.outlines, [](const auto& each) { return number_of(each.region); }),
                  "areas"_a = column_of<std::uint8_t>(source.outlines, &Outline::area));
}

// The result, which must have a number for each of `count` items.
template <class Number>
std::vector<Number> one_for_each(const py::object& result, std::size_t count) {
  const Given<Number> numbers(result);
  require_shape(numbers, {static_cast<py::ssize_t>(count)}, "the result");
  return {numbers.data(), numbers.data() + count};
}

class ScriptFilter final : public Filter {
 public:
  explicit ScriptFilter(Adapter adapter) : adapter_(std::move(adapter)) {}

  void filter(const FilterRequest& request, SpanAreas& areas, Context& context) const override {
    const Scene& scene = request.scene;
    std::vector<Vec3> corners;
    for (const std::uint32_t triangle : request.scene_triangles) {
      for (const VertexId id : scene.triangles[triangle].vertices)
        corners.push_back(scene.vertices[id]);
    }
    const auto chosen = adapter_.call({&context}, [&](const py::object& adapter, py::handle loan) {
      return one_for_each<std::uint8_t>(
          adapter(loan, dict_of(request.tile), tuple_of(request.agent),
                  arrays_of(request.field, areas), array_of(corners), request.exact_walls),
          areas.size());
    });
    std::ranges::transform(chosen, areas.begin(), [](std::uint8_t area) { return Area{area}; });
  }

 private:
  Adapter adapter_;
};

class ScriptMarker final : public Marker {
 public:
  explicit ScriptMarker(Adapter adapter) : adapter_(std::move(adapter)) {}

  void mark(const MarkRequest& request, OpenField& field, Context& context) const override {
    const std::vector names(request.area_names.begin(), request.area_names.end());
    const auto chosen = adapter_.call({&context}, [&](const py::object& adapter, py::handle loan) {
      return one_for_each<std::uint8_t>(
          adapter(loan, dict_of(request.tile), tuple_of(request.agent), arrays_of(field), names,
                  request.exact_walls),
          field.size());
    });
    for (const FloorId floor : field.floors()) {
      if (!field.walkable(floor)) continue;
      field.area[floor] = Area{chosen[floor.value]};
      if (!field.walkable(floor)) field.block(floor);
    }
  }

 private:
  Adapter adapter_;
};

class ScriptRegions final : public RegionBuilder {
 public:
  explicit ScriptRegions(Adapter adapter) : adapter_(std::move(adapter)) {}

  // The adapter numbers the regions from 1, with none left out.
  Regions build(const RegionsRequest& request, Context& context) const override {
    const OpenField& field = request.field;
    const auto labels = adapter_.call({&context}, [&](const py::object& adapter, py::handle loan) {
      return one_for_each<std::uint32_t>(
          adapter(loan, dict_of(request.tile), tuple_of(request.agent), arrays_of(field)),
          field.size());
    });
    Regions regions(field, context.scratch());
    regions.area.resize(std::ranges::max(labels) + 1, Area::blocked);
    for (const FloorId floor : field.floors()) {
      const RegionId region = regions.of_floor[floor] = RegionId(labels[floor.value]);
      if (region != no_region) regions.area[region] = field.area[floor];
    }
    return regions;
  }

 private:
  Adapter adapter_;
};

class ScriptSimplifier final : public Simplifier {
 public:
  explicit ScriptSimplifier(Adapter adapter) : adapter_(std::move(adapter)) {}

  Outlines simplify(const SimplifyRequest& request, Context& context) const override {
    const Outlines& source = request.outlines;
    const auto stays = adapter_.call({&context}, [&](const py::object& adapter, py::handle loan) {
      return one_for_each<std::uint8_t>(
          adapter(loan, dict_of(request.tile), tuple_of(request.agent), arrays_of(source),
                  request.exact_walls),
          source.corners.size());
    });
    Outlines result(context.scratch());
    result.vertices = source.vertices;
    result.outlines = source.outlines;
    for (const IdRange<CornerId> ring : source.rings) {
      const CornerId first = result.corners.next_id();
      for (const CornerId corner : ring) {
        if (stays[corner.value] != 0) result.corners.add(source.corners[corner]);
      }
      result.rings.add({first, result.corners.next_id()});
    }
    return result;
  }

 private:
  Adapter adapter_;
};

class ScriptPartition final : public Partition {
 public:
  explicit ScriptPartition(Adapter adapter) : adapter_(std::move(adapter)) {}

  Polygons partition(const PartitionRequest& request, Context& context) const override {
    const Outlines& source = request.outlines;
    Polygons polygons(source.vertices, context.scratch());
    adapter_.call({&context}, [&](const py::object& adapter, py::handle loan) {
      const py::list pieces_by_outline = adapter(loan, arrays_of(source));
      for (std::size_t i = 0; i < source.outlines.size(); ++i) {
        for (const py::handle piece : pieces_by_outline[i])
          add(piece, source.outlines[i], polygons);
      }
    });
    return polygons;
  }

 private:
  static void add(py::handle piece, const Outline& outline, Polygons& polygons) {
    std::vector<VertexId> ring;
    for (const py::handle vertex : piece) {
      ring.push_back(
          id_of<VertexId>(vertex.cast<std::int64_t>(), polygons.vertices.size(), "vertex"));
    }
    if (ring.size() < 3) throw Error("a piece has fewer than three corners");
    polygons.add(ring, outline.region, outline.area);
  }

  Adapter adapter_;
};

}  // namespace

std::unique_ptr<Stage> make_tile_stage(std::string_view stage, const Adapter& adapter) {
  if (stage == Filter::stage) return std::make_unique<ScriptFilter>(adapter);
  if (stage == Marker::stage) return std::make_unique<ScriptMarker>(adapter);
  if (stage == RegionBuilder::stage) return std::make_unique<ScriptRegions>(adapter);
  if (stage == Simplifier::stage) return std::make_unique<ScriptSimplifier>(adapter);
  if (stage == Partition::stage) return std::make_unique<ScriptPartition>(adapter);
  return nullptr;
}

}  // namespace navkiln::python
