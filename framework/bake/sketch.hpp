#pragma once

#include <navkiln/polygons.hpp>
#include <navkiln/sketch.hpp>
#include <navkiln/stages/filter.hpp>
#include <navkiln/stages/pass.hpp>
#include <string>
#include <vector>

namespace navkiln {

inline constexpr const char* distance_step = "distance-field";

void append(const Sketch& part, Sketch& whole);

// A mesh, with what a pass is about to change.
Sketch sketch_mesh(std::string step, const NavMesh& mesh, const MeshChanges& changes);

// Sketches the core of one tile for one agent, after each step. Spans and floors are compared with
// those of the step before.
class TileSketcher {
 public:
  // Without `measures`, they are all 0 and there is no distance field.
  TileSketcher(const Tile& tile, const Bounds& window, bool measures);

  [[nodiscard]] bool sees_anything() const;

  void spans(std::string step, const SolidField& field, const SpanAreas& areas);
  void floors(std::string step, const OpenField& field);
  void regions(std::string step, const OpenField& field, const Regions& regions);
  void outlines(std::string step, const Outlines& outlines);  // over the regions
  void polygons(std::string step, const Polygons& polygons);
  void surface(std::string step, const Surface& surface, const Polygons& polygons);

  [[nodiscard]] std::vector<Sketch>& sketches() { return sketches_; }

 private:
  struct Square;

  Sketch& begin(std::string step);
  [[nodiscard]] bool sees(int x, int z) const;
  [[nodiscard]] bool sees(const Piece& piece, const Polygons& polygons) const;
  void distances(const OpenField& field);
  void add_squares(std::vector<Square> squares, Sketch& sketch) const;
  void add_walls(const OpenField& field, Sketch& sketch) const;
  void add_line(Vec3 from, Vec3 to, bool is_wall, Sketch& sketch) const;
  void add_edges(const Polygons& polygons, Sketch& sketch) const;

  Tile tile_;
  Bounds window_;  // in tile coordinates, and of any height
  bool measures_;
  std::vector<Sketch> sketches_;
  SpanAreas span_areas_;
  Table<FloorId, Area> floor_areas_;
  Sketch regions_;
};

}  // namespace navkiln
