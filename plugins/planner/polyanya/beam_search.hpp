#pragma once

#include <navkiln/stages/planner.hpp>
#include <vector>

#include <navkiln/kit/search/open_list.hpp>
#include "dead_ends.hpp"
#include "landmarks.hpp"
#include "sight.hpp"

namespace navkiln::polyanya {

// What is known of the mesh before any edit. It only saves time.
struct Precomputed {
  Pivots pivots;
  DeadEnds dead_ends;
  std::optional<Landmarks> landmarks;
};

// A* whose nodes are beams: intervals of a portal, with the root from which they are all in view.
// Unlike in the paper, a root is a node too. It turns into its shadow only once it is the most
// promising, by when no shorter way to it is left to find.
class BeamSearch final : public Searcher {
 public:
  explicit BeamSearch(const Precomputed& precomputed) : precomputed_(precomputed) {}

  void search(const SearchRequest& request, Route& route, Context& context) override;

 private:
  friend class Sight<BeamSearch>;
  using RootId = Id<struct RootTag>;

  // The start, or a pivot with the way to it.
  struct Root {
    kit::Vec2 place;
    double length = 0;  // from the start
    kit::Vec2 heading;  // on arriving
    PolygonId polygon;
    CornerId corner;  // the pivot's
    RootId parent;
  };

  // Without a portal, it stands for the root itself.
  struct Node {
    Beam beam;
    RootId root;
  };

  struct Record {
    double length = 0;  // of the shortest way to a pivot so far
    std::uint32_t search = 0;
  };

  void begin(const SearchRequest& request);
  void consult_landmarks();
  void follow(Beam beam);
  void drop_dead_ends();
  void queue_beams();
  void trace_back(Route& route) const;

  void see(const Sighting& sighting);
  void light(PolygonId polygon, const kit::Cone& cone);

  void stand_at(RootId root);
  void queue(double estimate, const Node& node);
  [[nodiscard]] Sight<BeamSearch> sight() { return {*mesh_, epsilon_, eye_, *this, memory_}; }
  [[nodiscard]] const Pivot* pivot_at(PolygonId polygon, CornerId corner);
  [[nodiscard]] double to_go_by_landmarks(CornerId corner) const;
  [[nodiscard]] double length_through(const Beam& beam) const;
  [[nodiscard]] Vec3 position_of(const Node& node) const;

  const Precomputed& precomputed_;
  Table<RootId, Root> roots_;
  std::vector<Node> nodes_;
  kit::OpenList open_;
  Table<CornerId, Record> records_;
  SightMemory memory_;
  std::optional<Pivot> found_pivot_;
  std::uint32_t search_ = 0;

  const SearchRequest* request_ = nullptr;
  const MeshView* mesh_ = nullptr;
  bool is_edited_ = false;
  double epsilon_ = 0;
  std::uint32_t goal_rank_ = 0;
  std::optional<Landmarks::Distances> goal_distances_;
  double shortest_ = infinity;  // of the ways to the goal so far
  RootId last_root_;            // of that way

  // The root that is being looked from.
  RootId root_;
  kit::Vec2 eye_;
  kit::Vec2 to_goal_;
  double behind_ = 0;  // its length
};

}  // namespace navkiln::polyanya
