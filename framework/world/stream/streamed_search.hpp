#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "gate_search.hpp"
#include "sliced_search.hpp"

namespace navkiln::streaming {

// A path on a streamed world. Among anchors it is searched as on any mesh. Otherwise a route on the
// coarse graph chooses the tiles, and the world's planner finds the path on those and their
// neighbours, in as few legs as the budget allows.
class StreamedSearch final : public SlicedSearch {
 public:
  StreamedSearch(const Timeline& timeline, const GivenPoint& from, std::vector<GivenPoint> goals,
                 PathOptions options, Pace pace);

  bool advance(std::uint64_t nodes) override;
  [[nodiscard]] bool has_finished() const override { return has_finished_; }
  [[nodiscard]] const Path& path() override;

 private:
  // A search in one window.
  struct Leg {
    Leg(const StreamedQuery& query, std::shared_ptr<const Window> window)
        : visit(query.shared_state, std::move(window)) {}

    Visit visit;
    std::vector<std::size_t> goals;  // the caller's that it leads to; none if it ends at a gate
    std::optional<MeshSearch> search;
    bool is_a_trial = false;
  };

  void begin_trial();
  [[nodiscard]] bool needs_no_other_tiles(const Path& trial) const;
  void begin_route();
  void advance_route(std::uint64_t pause);
  void begin_next_leg();
  [[nodiscard]] const End& end_of_route() const;
  [[nodiscard]] TileSet tiles_round(TileId tile) const;
  [[nodiscard]] TileSet tiles_for(const Step& step) const;
  void search_leg(const GivenPoint& from, std::vector<GivenPoint> goals);
  void end_leg();
  void finish(PathStatus status);

  const StreamedQuery query_;
  const GivenPoint from_;
  const std::vector<GivenPoint> goals_;
  const PathOptions options_;
  const Pace pace_;
  GateGraph graph_;

  std::optional<End> start_;
  std::vector<End> ends_;          // of the goals
  std::vector<std::size_t> aims_;  // the goal of each of the search's destinations
  std::optional<End> closest_;     // the reachable point that stands in for the goals
  std::optional<GateSearch> coarse_;
  CoarseRoute route_;
  std::size_t steps_done_ = 0;
  std::optional<Leg> leg_;
  Path path_;
  Path partial_;
  bool has_finished_ = false;
};

}  // namespace navkiln::streaming
