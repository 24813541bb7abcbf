#pragma once

#include <DetourNavMeshQuery.h>
#include <gtest/gtest.h>

#include <array>
#include <navkiln/geometry.hpp>

#include <navkiln/kit/bytes.hpp>

namespace navkiln::test {

// A tile set in the real Detour, loaded as a game would.
class Engine {
 public:
  struct Spot {
    dtPolyRef polygon = 0;
    std::array<float, 3> position{};
  };

  explicit Engine(const std::string& content) {
    kit::ByteReader file("export", content, 8);
    const int tiles = file.read<int>("the count");
    const auto params = file.read<dtNavMeshParams>("the header");
    EXPECT_EQ(mesh.init(&params), DT_SUCCESS);
    for (int i = 0; i < tiles; ++i) {
      const auto reference = file.read<dtTileRef>("a tile");
      const std::string_view bytes = file.take(file.read<int>("a tile"), "a tile");
      auto& data = tiles_.emplace_back(bytes.begin(), bytes.end());
      EXPECT_EQ(mesh.addTile(data.data(), std::ssize(data), 0, reference, nullptr), DT_SUCCESS);
    }
    query_.init(&mesh, 65535);
  }

  [[nodiscard]] std::size_t tile_count() const { return tiles_.size(); }

  [[nodiscard]] Spot nearest(Vec3 point) const {
    const std::array<float, 3> centre{float(point.x), float(point.y), float(point.z)};
    const std::array<float, 3> reach{0.05, 0.2, 0.05};
    Spot spot;
    query_.findNearestPoly(centre.data(), reach.data(), &filter_, &spot.polygon,
                           spot.position.data());
    EXPECT_NE(spot.polygon, 0);
    return spot;
  }

  [[nodiscard]] int area_at(Vec3 point) const {
    unsigned char area = 0;
    mesh.getPolyArea(nearest(point).polygon, &area);
    return area;
  }

  [[nodiscard]] const dtMeshTile& tile(int index) const { return *mesh.getTile(index); }

  bool reaches(Vec3 from, Vec3 to) {
    const Spot start = nearest(from);
    const Spot goal = nearest(to);
    int count = 0;
    const dtStatus status =
        query_.findPath(start.polygon, goal.polygon, start.position.data(), goal.position.data(),
                        &filter_, path_.data(), &count, std::ssize(path_));
    EXPECT_FALSE(dtStatusDetail(status, DT_OUT_OF_NODES));
    return count > 0 && path_[count - 1] == goal.polygon;
  }

 private:
  std::vector<std::vector<unsigned char>> tiles_;  // they outlive the mesh
  dtNavMeshQuery query_;
  dtQueryFilter filter_;
  std::vector<dtPolyRef> path_ = std::vector<dtPolyRef>(65535);

 public:
  dtNavMesh mesh;
};

}  // namespace navkiln::test
