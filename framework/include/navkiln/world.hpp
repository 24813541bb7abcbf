#pragma once

#include <cstdint>
#include <filesystem>
#include <future>
#include <memory>
#include <navkiln/config.hpp>
#include <navkiln/export.hpp>
#include <navkiln/mesh_set.hpp>
#include <navkiln/mesh_stream.hpp>
#include <navkiln/path_search.hpp>
#include <navkiln/preparing.hpp>
#include <navkiln/queries.hpp>
#include <navkiln/world_edit.hpp>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace navkiln {

class Timeline;

// A version of a world as a mesh like any other, with Y up.
struct EditedMesh {
  std::shared_ptr<const NavMesh> mesh;
  Table<PolygonId, PolygonId> numbers;  // in `mesh`, of the polygons that answers name
  std::uint64_t version = 0;
  Table<IslandId, IslandId>
      islands;  // what answers call each of `mesh`'s; none on a streamed world
};

// The queries on a world, for any number of threads at once. Each call answers for the version that
// is newest when it starts, and never waits for an edit. Points, in and out, are in the level's
// frame. A copy is another handle to the same world.
class NAVKILN_EXPORT WorldView {
 public:
  [[nodiscard]] Path find_path(Vec3 from, Vec3 to, const PathOptions& options = {}) const;

  // The same, into a path whose memory is used again.
  void find_path(Vec3 from, Vec3 to, const PathOptions& options, Path& path) const;

  // The same, to be run in slices. It expands no node yet. The planner must be one that `resumes`.
  [[nodiscard]] PathSearch begin_path(Vec3 from, Vec3 to, const PathOptions& options = {}) const;

  // The cheapest of the paths to these goals.
  [[nodiscard]] Path find_path_to_nearest(Vec3 from, std::span<const Vec3> goals,
                                          const PathOptions& options = {}) const;

  // Shares the queries among that many threads; 0 uses every core. All see one version.
  [[nodiscard]] std::vector<Path> find_paths(std::span<const PathQuery> queries,
                                             const PathOptions& options = {},
                                             int threads = 0) const;

  // Whether there is a path. It needs no planner.
  [[nodiscard]] bool reachable(Vec3 from, Vec3 to, const QueryOptions& options = {}) const;

  // Whether a path can still be followed, though it may no longer be the best.
  [[nodiscard]] PathCheck check_path(const Path& path, const CheckOptions& options = {}) const;

  // The point of the surface to which a path's end would snap.
  [[nodiscard]] std::optional<SurfacePoint> nearest(Vec3 point,
                                                    const NearestOptions& options = {}) const;

  // Of the nearest surface straight above or below the point.
  [[nodiscard]] std::optional<double> height(Vec3 point, const QueryOptions& options = {}) const;

  // Walks straight towards `to`, seen from above, and stops at a wall. Nothing if `from` is off the
  // mesh.
  [[nodiscard]] std::optional<Stride> raycast(Vec3 from, Vec3 to,
                                              const QueryOptions& options = {}) const;

  // The same, but it slides along walls for as long as that brings it closer.
  [[nodiscard]] std::optional<Stride> move(Vec3 from, Vec3 to,
                                           const QueryOptions& options = {}) const;

  // Nothing if the point is off the mesh, or has no wall within `radius`.
  [[nodiscard]] std::optional<WallPoint> nearest_wall(Vec3 point, double radius = infinity,
                                                      const QueryOptions& options = {}) const;

  // Uniform over the ground area, and the same for the same seed. None if no ground qualifies.
  [[nodiscard]] std::vector<SurfacePoint> random_points(std::size_t count,
                                                        const RandomOptions& options = {}) const;

  // The same queries, from where an earlier answer ended.
  [[nodiscard]] Path find_path(const Place& from, Vec3 to, const PathOptions& options = {}) const;
  [[nodiscard]] Path find_path(const Place& from, const Place& to,
                               const PathOptions& options = {}) const;
  void find_path(const Place& from, Vec3 to, const PathOptions& options, Path& path) const;
  void find_path(const Place& from, const Place& to, const PathOptions& options, Path& path) const;
  [[nodiscard]] PathSearch begin_path(const Place& from, Vec3 to,
                                      const PathOptions& options = {}) const;
  [[nodiscard]] PathSearch begin_path(const Place& from, const Place& to,
                                      const PathOptions& options = {}) const;
  [[nodiscard]] Path find_path_to_nearest(const Place& from, std::span<const Vec3> goals,
                                          const PathOptions& options = {}) const;
  [[nodiscard]] bool reachable(const Place& from, Vec3 to, const QueryOptions& options = {}) const;
  [[nodiscard]] bool reachable(const Place& from, const Place& to,
                               const QueryOptions& options = {}) const;
  [[nodiscard]] std::optional<SurfacePoint> nearest(const Place& place,
                                                    const NearestOptions& options = {}) const;
  [[nodiscard]] std::optional<Stride> raycast(const Place& from, Vec3 to,
                                              const QueryOptions& options = {}) const;
  [[nodiscard]] std::optional<Stride> move(const Place& from, Vec3 to,
                                           const QueryOptions& options = {}) const;
  [[nodiscard]] std::optional<WallPoint> nearest_wall(const Place& place, double radius = infinity,
                                                      const QueryOptions& options = {}) const;

  // An attribute of the ground, such as a pass's "cover", where an answer of any version lies.
  // Throws if the mesh has none of that name. A point with no `origin` gets that of the ground
  // which is there now, and throws if there is none.
  [[nodiscard]] double attribute(const std::string& name, const SurfacePoint& point) const;

  // The same for a polygon of the newest version, such as one of `Path::polygons` on a pinned view.
  [[nodiscard]] double attribute(const std::string& name, PolygonId polygon) const;

  // A line for each area type that the options ban, and each tag that they name, which the world
  // does not have. A path has them too.
  [[nodiscard]] std::vector<std::string> warnings_for(const QueryOptions& options) const;

  // A view that stays at the version that is newest now.
  [[nodiscard]] WorldView pin() const;

  // Starts at 0, and counts each list of edits.
  [[nodiscard]] std::uint64_t version() const;

  // Those in force, as they were given. Applied to a new world, they make it like this one.
  [[nodiscard]] std::vector<WorldEdit> edits() const;

  // A copy of the whole mesh, with the edits in it.
  [[nodiscard]] EditedMesh edited_mesh() const;

  // The mesh before any edit, with Y up. A streamed world reads all of it for this, and keeps it.
  [[nodiscard]] const NavMesh& mesh() const;
  [[nodiscard]] const Agent& agent() const;
  [[nodiscard]] Frame frame() const;

  // Whether it reads its tiles as it needs them. Only then has it anchors.
  [[nodiscard]] bool is_streamed() const;
  [[nodiscard]] std::vector<Anchor> anchors() const;

  // Whether the mesh was baked with `world.rebake`, and has kept its level.
  [[nodiscard]] bool takes_geometry() const;

  // From opening the world.
  [[nodiscard]] const std::vector<std::string>& warnings() const;

  // Does now what the next path query would have to do first, and gives the planner's warnings.
  // A version is prepared once. If that fails, later calls and searches throw the same at once,
  // unless it was cancelled or the memory that it lacked is free now.
  std::vector<std::string> prepare(const std::string& planner = {}) const;
  std::vector<std::string> prepare(const std::string& planner, const PrepareOptions& options) const;

  // Whether a search could start at once. It never waits. Throws if there is no such planner.
  [[nodiscard]] bool is_prepared(const std::string& planner = {}) const;

  // If not, the config's planner is prepared anew for each edited version.
  [[nodiscard]] bool planner_follows_edits() const;

  // A thread keeps the version that it last queried alive, with all that was prepared for it, until
  // it queries another of the same world or its instances. This lets go of the calling thread's.
  void release_last_version() const;

  // Saves what the config's planner prepared, for `WorldOptions::prepared`.
  void save_prepared(const std::filesystem::path& file) const;

 private:
  friend class Timeline;
  friend class World;

  explicit WorldView(std::shared_ptr<Timeline> timeline) : timeline_(std::move(timeline)) {}

  std::shared_ptr<Timeline> timeline_;
};

struct WorldOptions {
  std::vector<WorldEdit> edits;    // to start with, before the planner is prepared
  std::filesystem::path prepared;  // from `save_prepared`; refused if it is for another mesh
};

struct EditOptions {
  // The most steps of carving, and as many of baking. A list that takes more is refused.
  std::uint64_t budget = UINT64_MAX;

  int threads = 0;  // for baking tiles; 0 uses every core
};

struct EditResult {
  std::uint64_t version = 0;
  std::vector<std::string> warnings;
  std::vector<TileKey> tiles;  // those of `MeshSet::tiles` that geometry has replaced, in order
};

// One agent's mesh, with named edits. The costs, planner and smoother are those stored with the
// mesh, then `config`'s. Any thread may edit; edits take turns.
class NAVKILN_EXPORT World : public WorldView {
 public:
  explicit World(const MeshSet& meshes, const Config& config = {},
                 const std::string& agent = "default");
  World(const MeshSet& meshes, const Config& config, const std::string& agent,
        const WorldOptions& options);

  // A streamed world. Its queries read the tiles that they need, and answer for the whole mesh.
  explicit World(const MeshStream& stream, const Config& config = {},
                 const std::string& agent = "default", const WorldOptions& options = {});

  // Takes the place of the anchors before, and reads their tiles now. It makes no new version, and
  // takes turns with edits. Throws, and changes nothing, if those tiles exceed the budget.
  void set_anchors(std::vector<Anchor> anchors);

  // Makes one new version of all the edits, in order. If one is refused, nothing changes.
  EditResult apply(std::span<const WorldEdit> edits, const EditOptions& options = {});

  // The same on a thread of its own, after all the lists that were given before. The future waits
  // for it when it is destroyed.
  [[nodiscard]] std::future<EditResult> apply_async(std::vector<WorldEdit> edits,
                                                    const EditOptions& options = {});

  // One edit. With neither an area type nor tags, a solid shape is an obstacle.
  EditResult add(const std::string& name, const Shape& shape, const std::string& area = {},
                 const Tags& tags = {});
  EditResult remove(const std::string& name);

  // A world that starts like this one, and is edited apart from it. They share all else.
  [[nodiscard]] World instance() const;

 private:
  explicit World(std::shared_ptr<Timeline> timeline);
};

// Applies one list to the worlds of several agents of a file. If any refuses it, none changes. Its
// geometry is baked once for all.
NAVKILN_EXPORT std::vector<EditResult> apply_to_all(std::span<World> worlds,
                                                    std::span<const WorldEdit> edits,
                                                    const EditOptions& options = {});

struct AppliedEdits {
  MeshSet meshes;
  std::vector<std::string> warnings;
};

// Makes edits part of every agent's mesh, for good. No planner is prepared.
NAVKILN_EXPORT AppliedEdits apply_edits(const MeshSet& meshes, std::span<const WorldEdit> edits,
                                        const Config& config = {});

}  // namespace navkiln
