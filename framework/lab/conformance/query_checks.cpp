// The suite of planners and smoothers.

#include <fmt/core.h>

#include <algorithm>
#include <navkiln/bake.hpp>
#include <navkiln/stages/planner.hpp>
#include <navkiln/world.hpp>
#include <optional>

#include "levels.hpp"
#include "point_text.hpp"
#include "random.hpp"
#include "suite.hpp"
#include "tested_world.hpp"
#include "yard.hpp"

namespace navkiln::conformance {
namespace {

// Listing the polygons makes the host walk the path, and blame the plugin if that leaves the mesh.
const PathOptions walked{.polygons = true};

// The host's choice of polygon for each end, and the default plugins' answer.
struct Trip {
  MeshPoint from;
  MeshPoint to;
  Path reference;

  [[nodiscard]] std::string text() const {
    return fmt::format("from {} to {}", point_text(from.position), point_text(to.position));
  }
};

// A mesh with trips on it. Some start and end in one polygon.
class TripSet {
 public:
  TripSet(Suite& suite, const MeshSet& meshes)
      : world_(suite, meshes, suite.config()), reference_(meshes) {
    draw_trips();
  }

  // Another instance of its world, with crates on some of the trips.
  [[nodiscard]] TripSet with_crates() const {
    std::vector<WorldEdit> crates;
    for (std::size_t i = 1; i < trips_.size(); i += 5) {
      const std::vector<Vec3>& points = trips_[i].reference.points;
      if (points.size() < 2) continue;
      const shape::Box crate{lerp(points[0], points[1], 0.5), {1, 2, 1}, 10.0 * i};
      crates.push_back({fmt::format("crate {}", i), crate});
    }
    TripSet edited = *this;
    edited.world_ = world_.instance();
    edited.reference_ = reference_.instance();
    edited.apply(crates);
    return edited;
  }

  void remove_crates() {
    std::vector<WorldEdit> removals = reference_.edits();
    for (WorldEdit& each : removals) each.shape.reset();
    apply(removals);
  }

  [[nodiscard]] Path find(const Trip& trip, const PathOptions& options) const {
    return world_.find(trip.from.position, trip.to.position, options);
  }

  [[nodiscard]] PathSearch begin(const Trip& trip) const {
    return world_.begin(trip.from.position, trip.to.position);
  }

  template <class Look>
  void travel(const PathOptions& options, Look look) const {
    for (const Trip& trip : trips_) look(trip, find(trip, options));
  }

  // Every path, to the last bit.
  [[nodiscard]] std::string paths_as_text() const {
    std::string text;
    for (const Trip& trip : trips_) {
      const Path path = find(trip, {});
      for (const auto& [x, y, z] : path.points) text += fmt::format("{} {} {},", x, y, z);
      text += '\n';
    }
    return text;
  }

 private:
  void apply(const std::vector<WorldEdit>& edits) {
    world_.apply(edits);
    reference_.apply(edits);
    draw_trips();
  }

  void draw_trips() {
    const NavMesh& mesh = reference_.mesh();
    levels::Random random(1);
    const auto point_in = [&](PolygonId polygon) {
      const IdRange<CornerId> corners = mesh.polygons[polygon].corners;
      const Vec3 corner = mesh.start(corners.first + random.below(corners.size()));
      return reference_.nearest(lerp(mesh.centre(polygon), corner, random.between(0, 0.8)));
    };
    trips_.clear();
    for (int i = 0; i < 40; ++i) {
      const PolygonId first(random.below(mesh.polygons.size()));
      const auto from = point_in(first);
      const auto to = point_in(i % 8 == 0 ? first : PolygonId(random.below(mesh.polygons.size())));
      if (!from || !to) continue;  // a crate covers all the ground there
      trips_.push_back({*from, *to, reference_.find_path(from->position, to->position)});
    }
  }

  TestedWorld world_;
  World reference_;
  std::vector<Trip> trips_;
};

void check_costs(Suite& suite, const MeshSet& meshes) {
  const auto crosses_mud = [&](const std::string& cost) {
    const TestedWorld world(suite, meshes, suite.config().set("costs.mud=" + cost));
    const Path path = world.find({yard::mud.x, 0, 3}, yard::past_mud, walked);
    expect(!!path, "it finds no way round a patch of mud");
    // A path that only touches the mud pays nothing for it.
    return path.cost > 2 * path.length;
  };
  suite.check("goes round what is forbidden or dear", [&] {
    expect(!crosses_mud("inf") && !crosses_mud("1000"), "it wades through mud that costs 1000");
  });
}

void check_links(Suite& suite, const MeshSet& meshes) {
  suite.check("takes a link only the way that it leads, and only if it is allowed", [&] {
    TestedWorld world(suite, meshes, suite.config());
    world.apply({{"chute", shape::Link{yard::deck, yard::vault, false}, "slide"}});
    const Path path = world.find(yard::west, yard::vault + Vec3{2, 0, 0}, walked);
    expect(path && path.links.size() == 1, "it finds no way through a link to another island");
    expect(!world.find(yard::vault, yard::west), "it takes a one-way link backwards");

    world.apply({{"hatch", shape::Link{yard::west, yard::east, false, 0}, "hatch"}});
    expect(world.find(yard::east, yard::west, walked).links.empty(),
           "it takes a one-way link backwards");
    const Path banned = world.find(yard::west, yard::east, {.costs = {{"hatch", infinity}}});
    expect(banned && banned.links.empty(), "it takes a link whose area type is forbidden");
  });
}

void check_budget(Suite& suite, const TripSet& trips) {
  suite.check("keeps to a budget", [&] {
    trips.travel({}, [&](const Trip& trip, const Path& path) {
      const std::uint64_t half = path.expanded / 2;
      const Path cut = trips.find(trip, {.budget = half});
      expect(cut.expanded <= half, fmt::format("it expands {} nodes {}, with a budget of {}",
                                               cut.expanded, trip.text(), half));
      expect(cut.status == path.status || cut.status == PathStatus::over_budget,
             "it gives up without saying that the budget ran out " + trip.text());
      expect(trips.find(trip, {.budget = 2 * path.expanded + 1}).status == path.status,
             "it gives up within its budget " + trip.text());
    });
  });
}

void check_slices(Suite& suite, const TripSet& trips) {
  suite.check("finds the same path in slices", [&] {
    trips.travel({}, [&](const Trip& trip, const Path& whole) {
      constexpr std::uint64_t slice = 3;
      PathSearch search = trips.begin(trip);
      for (std::uint64_t spent = 0; !search.advance(slice); spent += slice) {
        expect(spent < whole.expanded, "it expands more nodes " + trip.text());
        expect(!search.path().points.empty(), "it has no partial path " + trip.text());
      }
      expect(search.path().points == whole.points, "it finds another " + trip.text());
    });
  });
}

// `where` ends the name of each check.
void check_paths(Suite& suite, const std::vector<TripSet>& trip_sets, const std::string& where) {
  const auto check = [&](const std::string& name, const PathOptions& options, const auto& look) {
    suite.check(name + where, [&] {
      for (const TripSet& trips : trip_sets) trips.travel(options, look);
    });
  };
  check("finds a path wherever there is one", {}, [](const Trip& trip, const Path& path) {
    expect(path.status == trip.reference.status, "it finds none " + trip.text());
  });
  check("starts at the start and ends at the goal", {}, [](const Trip& trip, const Path& path) {
    const auto is_at = [](Vec3 point, const MeshPoint& end) {
      return distance(point, end.position) < 1e-6;
    };
    expect(!path || (is_at(path.points.front(), trip.from) && is_at(path.points.back(), trip.to)),
           "an end is missing " + trip.text());
  });
  check("stays on the mesh", walked, [](const Trip& /*trip*/, const Path& /*path*/) {});
  if (suite.plugin().info().has(Capability::exact_paths)) {
    check("finds no path longer than the default planner's", {},
          [](const Trip& trip, const Path& path) {
            expect(path.ground_length <= trip.reference.ground_length + 1e-6,
                   fmt::format("it goes {:.3f} {}, where {:.3f} will do", path.ground_length,
                               trip.text(), trip.reference.ground_length));
          });
  }
}

// Every planner is asked: the host prepares one again that does not follow edits.
void check_edits(Suite& suite, const std::vector<TripSet>& trip_sets) {
  std::vector<TripSet> edited;
  const bool takes_edits = suite.check("takes obstacles", [&] {
    for (const TripSet& trips : trip_sets) edited.push_back(trips.with_crates());
  });
  if (!takes_edits) return;
  check_paths(suite, edited, ", among obstacles");
  suite.check("gives its first paths again once the obstacles are gone", [&] {
    for (std::size_t i = 0; i < trip_sets.size(); ++i) {
      edited[i].remove_crates();
      expect(edited[i].paths_as_text() == trip_sets[i].paths_as_text(), "some paths differ");
    }
  });
}

}  // namespace

void check_query_stage(Suite& suite) {
  const std::array meshes{yard::meshes(), bake_scene(levels::sample().scene).meshes,
                          bake_scene(levels::pillar_field(20, 12, 1).scene).meshes};
  std::vector<TripSet> trip_sets;
  const bool prepares = suite.check("takes meshes with storeys, islands and holes", [&] {
    for (const MeshSet& each : meshes) trip_sets.emplace_back(suite, each);
  });
  if (!prepares) return;
  check_paths(suite, trip_sets, "");
  suite.check_determinism([&] { return trip_sets.back().paths_as_text(); });
  check_edits(suite, trip_sets);

  const bool is_planner = suite.plugin().stage() == Planner::stage;
  const auto offers = [&](Capability capability) {
    return !is_planner || suite.plugin().info().has(capability);
  };
  if (offers(Capability::area_costs)) check_costs(suite, meshes.front());
  if (offers(Capability::links)) check_links(suite, meshes.front());
  if (suite.plugin().info().has(Capability::follows_tiles)) check_tiles(suite);
  if (is_planner) check_budget(suite, trip_sets.back());
  if (suite.plugin().info().has(Capability::resumes)) check_slices(suite, trip_sets.back());
}

}  // namespace navkiln::conformance
