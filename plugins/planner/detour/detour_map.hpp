#pragma once

#include <map>
#include <mutex>
#include <navkiln/mesh_queries.hpp>

#include "shared/detour/loading.hpp"

namespace navkiln::detour {

// One of our meshes inside Detour, and the ways between the two. Any thread may use it.
class DetourMap {
 public:
  // Detour keeps area numbers and flags in the mesh, so each ranking of costs has its own.
  struct Priced {
    std::shared_ptr<const dtNavMesh> mesh;
    dtQueryFilter filter;
  };

  explicit DetourMap(const NavMesh& source);

  [[nodiscard]] Priced priced(const AreaCosts& costs) const;

  [[nodiscard]] const NavMesh& source() const { return source_; }
  [[nodiscard]] const Layout& layout() const { return layout_; }
  [[nodiscard]] double scale() const { return options_.scale; }
  [[nodiscard]] Vec3 local(Vec3 point) const { return (point - options_.origin) * options_.scale; }
  [[nodiscard]] Vec3 world(Vec3 point) const { return point * (1 / scale()) + options_.origin; }

  [[nodiscard]] PieceId piece_at(const MeshPoint& point) const;
  [[nodiscard]] PieceId piece_of(dtPolyRef reference) const;
  [[nodiscard]] dtPolyRef reference_of(PieceId piece) const { return references_[piece]; }
  [[nodiscard]] Area area_of(PieceId piece) const {
    return source_.polygons[layout_.pieces.all()[piece].source].area;
  }

 private:
  using Ranks = std::vector<std::uint8_t>;  // by area type: Detour's area number, or forbidden

  const NavMesh& source_;
  LayoutOptions options_;
  Layout layout_;
  TileSet tiles_;
  std::shared_ptr<const dtNavMesh> plain_;
  std::vector<const std::vector<PieceId>*> pieces_of_tile_;
  Table<PieceId, dtPolyRef> references_;
  mutable std::mutex mutex_;
  mutable std::map<Ranks, std::shared_ptr<const dtNavMesh>> ranked_;
};

}  // namespace navkiln::detour
