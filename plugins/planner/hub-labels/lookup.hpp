#pragma once

#include <navkiln/stages/planner.hpp>
#include <vector>

#include "directory.hpp"

namespace navkiln::hub_labels {

// Finds a path in the directory. Its nodes are the hubs that both ends share.
class Lookup final : public Searcher {
 public:
  explicit Lookup(const Directory& directory)
      : directory_(directory), start_listing_(directory.pivots.size()) {}

  void search(const SearchRequest& request, Route& route, Context& context) override;

 private:
  // One end's side of a hub.
  struct Side {
    std::uint32_t listing = 0;
    float least = 0;  // no leg is shorter
  };

  struct Meeting {
    PivotId hub;
    Side start;
    Side goal;

    [[nodiscard]] double least() const { return static_cast<double>(start.least) + goal.least; }
  };

  // From an end to a hub.
  struct Leg {
    double length = infinity;
    StepId first;
  };

  void list_meetings(const SearchRequest& request);
  void try_meeting(const SearchRequest& request, const Meeting& meeting);
  [[nodiscard]] Leg best_leg(const MeshPoint& end, std::uint32_t listing) const;
  void join_legs(const SearchRequest& request, Route& route);

  [[nodiscard]] double shortest() const { return out_.length + back_.length; }

  const Directory& directory_;
  Table<PivotId, std::uint32_t> start_listing_;  // stale where that listing is not the hub's
  std::vector<Meeting> meetings_;
  std::vector<PivotId> before_goal_;
  double epsilon_ = 0;
  Leg out_;  // of the shortest path so far
  Leg back_;
};

}  // namespace navkiln::hub_labels
