#pragma once

#include <map>
#include <navkiln/finished_mesh.hpp>

#include "tile_data.hpp"

namespace navkiln::detour {

// Joins faces across tile borders where Detour does on loading, and makes walls of the rest.
class Borders {
 public:
  explicit Borders(FinishedMesh& mesh) : mesh_(mesh) {}

  // Notes the edges of the mesh's newest face that lead to another tile.
  void add_portals(const PolygonRecord& polygon, const TileHeader& tile);

  // Returns the places where Detour joins an edge to a second storey, which no mesh can.
  std::vector<Vec3> join() &&;

 private:
  struct Stretch {
    double first = 0;  // along the border
    double last = 0;
  };
  struct Stop {
    double place = 0;
    VertexId vertex;
  };
  struct Portal {
    std::size_t face = 0;
    std::size_t corner = 0;
    bool on_low_side = false;
    double Vec3::* along = &Vec3::x;
    Vec3 low;  // its ends, in the order of `along`
    Vec3 high;
    double climb = 0;
    double agent_height = 0;
    std::vector<Stop> stops;  // its start, its end, and the vertices that it gains
    std::vector<Stretch> joined;

    [[nodiscard]] Vec3 at(double place) const {
      return lerp(low, high, (place - low.*along) / (high.*along - low.*along));
    }
  };
  struct Joint {
    Portal* one = nullptr;
    Portal* other = nullptr;
    Stretch stretch;
    double step = 0;  // the largest difference in height
  };

  static std::optional<Joint> joint_of(Portal& one, Portal& other);
  static std::vector<Joint> joints_among(std::vector<Portal*> border);
  bool make(const Joint& joint);
  void share_vertex(const Joint& joint, double place);
  void cut(Portal& portal);

  FinishedMesh& mesh_;
  std::vector<Portal> portals_;  // in the order of faces and corners

  // By the tile on the low side, and whether the border runs along Z.
  std::map<std::pair<TilePlace, bool>, std::vector<std::size_t>> borders_;
  std::vector<std::pair<VertexId, VertexId>> welds_;
};

}  // namespace navkiln::detour
