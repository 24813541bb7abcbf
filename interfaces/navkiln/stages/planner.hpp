#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <navkiln/mesh_queries.hpp>
#include <navkiln/plugin.hpp>
#include <string>
#include <string_view>

namespace navkiln {

// What a planner has worked out about the edits of one version.
class PlannerUpdate {
 public:
  virtual ~PlannerUpdate() = default;
};

// Both ends are in areas that `costs` allows. They are on one island, unless links join theirs.
struct SearchRequest {
  // The mesh that was prepared. With `follows_edits` it is any version of that mesh, and may be
  // another at each search.
  const MeshQueries& queries;
  MeshPoint from;
  MeshPoint to;
  const AreaCosts& costs;
  const PlannerUpdate* update = nullptr;  // for that version, if the planner made one
  std::uint64_t budget = UINT64_MAX;      // give up rather than expand more nodes
  bool trace = false;                     // fill `Route::trace`
};

// A link on a route. It is taken after that many of the route's portals, or of its points.
struct RouteLink {
  std::uint32_t after = 0;
  PassageId passage;
};

// A search's answer: a corridor for the smoother, or else the planner's own points, with both ends
// and those of each link. It arrives empty.
struct Route {
  bool found = false;
  bool over_budget = false;
  Corridor corridor;
  Array<MeshPoint> points;
  Array<RouteLink> links;
  double graph_cost = 0;       // in the planner's own graph, before smoothing
  std::uint64_t expanded = 0;  // nodes taken from the open list
  Array<Vec3> trace;           // where they lie, in order

  explicit Route(Memory* memory) : corridor(memory), points(memory), links(memory), trace(memory) {}
};

// One thread's working memory. It lets nothing of one search affect the next.
class Searcher {
 public:
  virtual ~Searcher() = default;
  virtual void search(const SearchRequest& request, Route& route, Context& context) = 0;

  // With `resumes`: goes on where the last call ran over its budget, with the same request but for
  // a new budget, and an empty route, perhaps on another thread. In all it expands and finds what
  // one call would.
  virtual void resume(const SearchRequest& request, Route& route, Context& context) {
    search(request, route, context);
  }

  // With `resumes`: fills an empty route with the most promising way of a search that is over its
  // budget, and returns where that ends.
  virtual MeshPoint best_so_far(const SearchRequest& request, Route& /*route*/) {
    return request.from;
  }
};

// Tells the host how many bytes a preparation or an update holds in all, or is about to. It throws
// if the caller's limit has no room for them. Each call takes the place of the one before, and they
// must not overlap. Tables in proportion to the mesh need no call, as the host counts those.
using DeclareMemory = std::function<void(std::size_t bytes)>;

// A version without its obstacles, so that no way on it is dearer than on those that follow, for as
// long as their links and marks stay.
struct Landscape {
  const MeshQueries& queries;  // outlives the update
  const AreaCosts& costs;      // the world's own
};

struct UpdateRequest {
  const MeshQueries& queries;  // an edited version of the prepared mesh; outlives the update
  DeclareMemory declare_memory = [](std::size_t) {};
  const AreaCosts* usual_costs = nullptr;  // the world's own, on that version

  // A milestone is a version that has gained so many links and marks that its update may take time
  // in proportion to the mesh. Only it has a landscape. Later versions are given its update, which
  // outlives theirs.
  const Landscape* landscape = nullptr;
  const PlannerUpdate* milestone = nullptr;
};

// What a planner has worked out about one mesh. It outlives its searchers and updates, and they
// share it.
class PreparedPlanner {
 public:
  virtual ~PreparedPlanner() = default;
  [[nodiscard]] virtual std::unique_ptr<Searcher> searcher() const = 0;

  // With `follows_edits`: called once for an edited version, before its first search. Several
  // threads may call it at once. A planner that needs nothing returns nothing.
  virtual std::unique_ptr<PlannerUpdate> update(const UpdateRequest& /*request*/,
                                                Context& /*context*/) const {
    return nullptr;
  }

  // The bytes from which `Planner::load` makes this again. Empty if it has nothing worth saving.
  [[nodiscard]] virtual std::string save() const { return {}; }
};

// The mesh and its queries outlive what is prepared, as does the planner.
struct PrepareRequest {
  const NavMesh& mesh;
  const MeshQueries& queries;  // on that mesh, so it has no gaps
  DeclareMemory declare_memory = [](std::size_t) {};

  // The world's own, which most searches have. Only a hint: what is saved must suit any costs.
  const AreaCosts* usual_costs = nullptr;
};

// Finds routes. It prepares once for a mesh, and then hands out a searcher for each thread. Without
// `follows_edits` it is prepared again for each edited version, which it sees as a new mesh. Edits
// only take ground away. Tiles that are laid may add some, so a planner that does not also have
// `follows_tiles` is prepared again for a version with those.
class Planner : public Stage {
 public:
  static constexpr const char* stage = "planner";
  static constexpr std::uint32_t revision = 4;

  // Work that can take seconds should call `Context::stop_if_cancelled` as it goes.
  virtual std::unique_ptr<PreparedPlanner> prepare(const PrepareRequest& request,
                                                   Context& context) const = 0;

  // Instead of `prepare`. The host has checked that `saved` is undamaged, and was made for this
  // very mesh by a planner of this name and these parameters. Throws `Error` if it cannot use the
  // bytes.
  virtual std::unique_ptr<PreparedPlanner> load(const PrepareRequest& request,
                                                std::string_view /*saved*/,
                                                Context& context) const {
    return prepare(request, context);
  }
};

}  // namespace navkiln
