#pragma once

#include <optional>
#include <span>

#include "path_builder.hpp"
#include "reach.hpp"

namespace navkiln {

// Searches from one start to one goal after another, and keeps the cheapest path. It can stop after
// any node, and go on later.
class PathFinder {
 public:
  // All must outlive it. With no `searcher`, it takes the calling thread's.
  PathFinder(const Query& query, const GivenPoint& from, std::span<const GivenPoint> goals,
             const PathOptions& options, Path& path, Searcher* searcher = nullptr);

  // Expands no more than that many nodes, which needs a planner that resumes. Returns whether the
  // path is final.
  bool advance(std::uint64_t nodes = UINT64_MAX);
  [[nodiscard]] bool has_finished() const { return has_finished_; }

  // Has each corridor that the planner finds checked by `find_cheapest_corridor`.
  void check_corridors(double spacing) { check_spacing_ = spacing; }

  // Until it has finished: the most promising way that it knows.
  void sketch(Path& partial);

 private:
  // A search between two polygons. An end on a pinch vertex belongs to every fan of polygons there,
  // so each is tried.
  struct Attempt {
    MeshPoint start;
    MeshPoint goal;
    std::size_t target = 0;       // among the caller's goals
    bool may_be_cut_off = false;  // by bans
    std::uint64_t expanded = 0;
    bool has_begun = false;
  };

  void sort_by_promise(const MeshPoint& start);
  bool choose_attempt();
  bool choose_target();
  bool try_sides(const MeshPoint& start, const MeshPoint& goal);
  bool aim_for_closest_point();
  void search(Attempt& attempt, std::uint64_t nodes);
  [[nodiscard]] SearchRequest request_for(const Plan& plan, const Attempt& attempt,
                                          std::uint64_t nodes) const;
  [[nodiscard]] Searcher& searcher_of(const Plan& plan) const;
  void keep_if_cheaper(const FoundRoute& found, std::size_t target);
  void check_corridor(const Plan& plan, const SearchRequest& request, std::size_t target);
  void describe_ends(Path& path) const;

  const Query& query_;
  const PathOptions& options_;
  const PlannerChoice& choice_;
  const GivenPoint& from_;
  std::span<const GivenPoint> goals_;
  Path& path_;
  Searcher* own_searcher_;

  std::optional<SnappedPoint> start_;
  Target closest_;                // the reachable point that stands in for the goals
  std::span<const Target> left_;  // the targets yet to try
  std::size_t target_ = 0;
  std::size_t sides_left_ = 0;  // pairs of the workspace's starts and goals
  std::optional<Attempt> attempt_;
  std::optional<Reach> reach_;
  std::optional<double> check_spacing_;
  bool has_finished_ = false;
};

// Throws if the planner would ignore costs that matter.
void require_support_for_costs(const Query& query, const Loaded<Planner>& planner);

}  // namespace navkiln
