#pragma once

#include <navkiln/stages/planner.hpp>
#include <vector>

#include "common/open_list.hpp"
#include "lattice.hpp"
#include "node_tables.hpp"

namespace navkiln {

// A* from cell to cell. If cells alone do not lead to the goal, a second search may also leave
// them for the middles of portals, which join all that the mesh joins.
class GridSearcher final : public Searcher {
 public:
  GridSearcher(const MeshQueries& queries, const Lattice& lattice, NodeTables& tables);

  void search(const SearchRequest& request, Route& route, Context& context) override;

 private:
  using NodeId = GridNodeId;
  using Node = GridNode;

  void run(bool with_portals, Route& route);
  void begin();
  void move_on_cells(SampleId id);
  void leave_cells(SampleId id);
  void move_off_cells(NodeId from, const MeshPoint& point);
  void reach(NodeId id, NodeId from, double cost);
  void arrive(NodeId from, double cost);
  void trace_back(Route& route) const;

  [[nodiscard]] NodeId node_of(CornerId portal) const { return first_portal_ + portal.value; }
  [[nodiscard]] CornerId portal_of(NodeId id) const {
    return CornerId(id.value - first_portal_.value);
  }
  [[nodiscard]] MeshPoint point_of(NodeId id) const;  // at any height
  [[nodiscard]] MeshPoint on_surface(NodeId id) const;
  [[nodiscard]] double least_to_go(NodeId id) const;
  [[nodiscard]] double walk(const MeshPoint& from, const MeshPoint& to) const;
  [[nodiscard]] double off_cells(const MeshPoint& from, Vec3 to) const;

  const MeshQueries& queries_;
  const NavMesh& mesh_;
  const Lattice& lattice_;
  NodeId first_portal_;
  NodeTables& tables_;
  NodeTable nodes_;  // borrowed for each search
  kit::OpenList open_;
  std::uint32_t open_stamp_ = 0;

  const SearchRequest* request_ = nullptr;
  SampleId first_cell_;  // where the ends join the cells; either may be none
  SampleId last_cell_;
  Vec3 target_;                  // the last cell's centre, or else the goal, unturned
  double best_cost_ = infinity;  // of a whole way to the goal
  NodeId last_node_;             // of that way
};

}  // namespace navkiln
