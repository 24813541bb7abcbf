#pragma once

#include <navkiln/stages/contour_tracer.hpp>
#include <navkiln/stages/detail.hpp>
#include <navkiln/stages/filter.hpp>
#include <optional>
#include <stdexcept>

// What `--check` asks of each stage's output. The rules are those in the interface headers.
namespace navkiln {

struct BrokenContract : std::runtime_error {
  std::optional<Vec3> place;  // in tile coordinates

  BrokenContract(const char* fault, std::optional<Vec3> where)
      : runtime_error(fault), place(where) {}
};

inline void require(bool holds, const char* fault, std::optional<Vec3> place = std::nullopt) {
  if (!holds) throw BrokenContract(fault, place);
}

void check_solids(const SolidField& field, const Tile& tile, std::size_t area_count);
void check_span_areas(const SpanAreas& areas, const SolidField& field, std::size_t area_count);
void check_floors(const OpenField& field, const Tile& tile, std::size_t area_count);
void check_regions(const Regions& regions, const OpenField& field, const Tile& tile,
                   bool may_overlap);

void check_contours(const Outlines& contours, const ContoursRequest& source);
void check_walls(const Outlines& walls, const ContoursRequest& source, bool are_exact);
void check_simplified(const Outlines& outlines, const Outlines& contours,
                      const ContoursRequest& source);

void check_polygons(const Polygons& polygons, const Outlines& outlines, const OpenField& field);
void check_surface(const Surface& surface, const Polygons& polygons);

}  // namespace navkiln
