/* The C API, for engines and other languages.

   Points are in the level's frame, and texts are UTF-8. No function throws, or keeps a pointer that
   it was given. A config, an agent, an area type or options may be null, for the default. Results
   are written only on success. Any number of threads may query and edit one world.

   No struct here ever changes its layout, so a binding written from this file keeps working. */
#ifndef NAVKILN_H
#define NAVKILN_H

#include <stddef.h>
#include <stdint.h>

#define NAVKILN_API __attribute__((visibility("default")))

#ifdef __cplusplus
extern "C" {
#endif

typedef int32_t NavkilnStatus;
enum {
  NAVKILN_OK,
  NAVKILN_PARTIAL, /* this and the next four are the outcomes of queries */
  NAVKILN_UNREACHABLE,
  NAVKILN_OFF_MESH,
  NAVKILN_OVER_BUDGET,
  NAVKILN_NOT_FOUND,
  NAVKILN_BAD_INPUT = -1, /* errors are below 0 */
  NAVKILN_PLUGIN_FAILED = -2,
  NAVKILN_OUT_OF_MEMORY = -3,
  NAVKILN_FAILED = -4
};

enum {
  NAVKILN_ALLOW_PARTIAL = 1, /* paths */
  NAVKILN_FOLLOW_GROUND = 2, /* paths */
  NAVKILN_DOWNWARD = 4,      /* the nearest point */
  NAVKILN_ON_ISLAND = 8,     /* the nearest point */
  NAVKILN_REACHABLE = 16,    /* random points */
  NAVKILN_OWN_SNAP = 32,     /* all */
  NAVKILN_FULL_OPTIONS = 64  /* all: the options are the `basic` of a NavkilnFullOptions */
};

typedef struct NavkilnConfig NavkilnConfig;
typedef struct NavkilnMeshes NavkilnMeshes;
typedef struct NavkilnWorld NavkilnWorld;
typedef struct NavkilnPath NavkilnPath;
typedef struct NavkilnSearch NavkilnSearch;

typedef struct NavkilnVec3 {
  double x, y, z;
} NavkilnVec3;

/* It covers X from `x` to `x + 1` times the tiles' side, and Z likewise, with Y up. */
typedef struct NavkilnTile {
  int64_t x, z;
} NavkilnTile;

typedef struct NavkilnCost {
  const char* area;
  double cost; /* of a unit of length; infinity bans the area type */
} NavkilnCost;

/* All zero means the defaults. */
typedef struct NavkilnOptions {
  uint32_t flags;
  uint32_t island;
  double snap_across, snap_height;
  uint64_t budget; /* the most nodes to expand; 0 is no limit */
  const char* planner;
  const NavkilnCost* costs;
  size_t cost_count;
} NavkilnOptions;

typedef struct NavkilnPoint {
  NavkilnVec3 position;
  uint32_t polygon, island;
  uint64_t version;
} NavkilnPoint;

/* Set NAVKILN_FULL_OPTIONS in `basic.flags`, and pass `&basic`. */
typedef struct NavkilnFullOptions {
  NavkilnOptions basic;
  const char* const* avoid; /* bans the polygons and links that have any of these tags */
  size_t avoid_count;
  const char* const* require; /* bans those that lack any of these */
  size_t require_count;
  /* Earlier answers. Each that is set stands for the call's own start or goal, and is not snapped.
   */
  const NavkilnPoint* start;
  const NavkilnPoint* goal;
  double* snapped; /* if set, a nearest point, ray, move or wall tells how far its start moved */
} NavkilnFullOptions;

typedef struct NavkilnWall {
  NavkilnVec3 point, normal;
  double distance;
} NavkilnWall;

typedef struct NavkilnStride {
  NavkilnPoint end;
  NavkilnWall wall;
  int32_t hit; /* whether `wall` is set */
} NavkilnStride;

typedef struct NavkilnPathInfo {
  double length, ground_length, cost;
  uint64_t expanded, version;
  size_t point_count, link_count, goal;
  const NavkilnVec3* points; /* until the path is used again */
} NavkilnPathInfo;

/* Of the library that is loaded, such as "1.1.0". */
NAVKILN_API const char* navkiln_version(void);

/* The error, or else the warnings, of this thread's last call. It lasts until the next. */
NAVKILN_API const char* navkiln_message(void);

NAVKILN_API NavkilnStatus navkiln_config_new(NavkilnConfig** config);
NAVKILN_API NavkilnStatus navkiln_config_load(NavkilnConfig* config, const char* file_or_preset);
NAVKILN_API NavkilnStatus navkiln_config_set(NavkilnConfig* config, const char* assignment);
NAVKILN_API NavkilnStatus navkiln_config_add_plugin_dir(NavkilnConfig* config, const char* dir);
NAVKILN_API void navkiln_config_free(NavkilnConfig* config);

/* `indices` has three for each triangle. */
NAVKILN_API NavkilnStatus navkiln_bake(const NavkilnVec3* vertices, size_t vertex_count,
                                       const uint32_t* indices, size_t triangle_count,
                                       const NavkilnConfig* config, NavkilnMeshes** meshes);
/* Each face takes as many indices as `face_sizes` says, or three if that is null. */
NAVKILN_API NavkilnStatus navkiln_import(const NavkilnVec3* vertices, size_t vertex_count,
                                         const uint32_t* indices, const uint32_t* face_sizes,
                                         size_t face_count, const NavkilnConfig* config,
                                         NavkilnMeshes** meshes);
NAVKILN_API NavkilnStatus navkiln_load(const char* file, NavkilnMeshes** meshes);
NAVKILN_API NavkilnStatus navkiln_save(const NavkilnMeshes* meshes, const char* file);
NAVKILN_API NavkilnStatus navkiln_load_bytes(const void* bytes, size_t size,
                                             NavkilnMeshes** meshes);
NAVKILN_API NavkilnStatus navkiln_save_bytes(const NavkilnMeshes* meshes, void** bytes,
                                             size_t* size);
NAVKILN_API void navkiln_bytes_free(void* bytes);
NAVKILN_API void navkiln_meshes_free(NavkilnMeshes* meshes);

/* Handles may be freed in any order. */
NAVKILN_API NavkilnStatus navkiln_world_new(const NavkilnMeshes* meshes,
                                            const NavkilnConfig* config, const char* agent,
                                            NavkilnWorld** world);
/* Starts like `world`, and is edited apart from it. Left unedited, it pins that version. */
NAVKILN_API NavkilnStatus navkiln_world_instance(const NavkilnWorld* world,
                                                 NavkilnWorld** instance);
NAVKILN_API NavkilnStatus navkiln_world_version(const NavkilnWorld* world, uint64_t* version);
NAVKILN_API void navkiln_world_free(NavkilnWorld* world);

/* Without an area type, a solid shape is an obstacle. Adding a name that exists moves it. */
NAVKILN_API NavkilnStatus navkiln_add_box(NavkilnWorld* world, const char* name, NavkilnVec3 centre,
                                          NavkilnVec3 size, double yaw, const char* area);
NAVKILN_API NavkilnStatus navkiln_add_cylinder(NavkilnWorld* world, const char* name,
                                               NavkilnVec3 base, double radius, double height,
                                               const char* area);
/* `outline` has two ground coordinates for each corner. */
NAVKILN_API NavkilnStatus navkiln_add_prism(NavkilnWorld* world, const char* name,
                                            const double* outline, size_t corner_count,
                                            double bottom, double top, const char* area);
/* A cost below 0 means the link's length. */
NAVKILN_API NavkilnStatus navkiln_add_link(NavkilnWorld* world, const char* name, NavkilnVec3 from,
                                           NavkilnVec3 to, int32_t both_ways, double cost,
                                           const char* area);
/* Triangles that can be floor. The meshes must have been baked with world.rebake. */
NAVKILN_API NavkilnStatus navkiln_add_geometry(NavkilnWorld* world, const char* name,
                                               const NavkilnVec3* vertices, size_t vertex_count,
                                               const uint32_t* indices, size_t triangle_count,
                                               const char* area);
NAVKILN_API NavkilnStatus navkiln_remove(NavkilnWorld* world, const char* name);
/* A JSON list of edits, applied whole or not at all. Only this way do edits have tags. */
NAVKILN_API NavkilnStatus navkiln_apply(NavkilnWorld* world, const char* json);
/* To the worlds of several agents of one file: to all of them, or to none. */
NAVKILN_API NavkilnStatus navkiln_apply_to_all(NavkilnWorld* const* worlds, size_t world_count,
                                               const char* json);
/* Those that this thread's last accepted edit replaced. They last until its next. */
NAVKILN_API NavkilnStatus navkiln_changed_tiles(const NavkilnTile** tiles, size_t* count);
/* Those in force, as such a list. It lasts until this thread asks again. */
NAVKILN_API NavkilnStatus navkiln_edits(const NavkilnWorld* world, const char** json);

/* A path is filled again by each query, and belongs to one thread at a time. */
NAVKILN_API NavkilnStatus navkiln_path_new(NavkilnPath** path);
NAVKILN_API NavkilnStatus navkiln_path_info(const NavkilnPath* path, NavkilnPathInfo* info);
/* The link leads from that point of the path to the next. */
NAVKILN_API NavkilnStatus navkiln_path_link(const NavkilnPath* path, size_t index,
                                            const char** name, const char** area, size_t* point);
/* Where the start and the goal snapped to, and how far each moved: infinity if it is off the mesh.
   Each array has room for two, or is null. The points' islands are not set. */
NAVKILN_API NavkilnStatus navkiln_path_ends(const NavkilnPath* path, NavkilnPoint* ends,
                                            double* snapped);
NAVKILN_API void navkiln_path_free(NavkilnPath* path);

NAVKILN_API NavkilnStatus navkiln_find_path(const NavkilnWorld* world, NavkilnVec3 from,
                                            NavkilnVec3 to, const NavkilnOptions* options,
                                            NavkilnPath* path);
NAVKILN_API NavkilnStatus navkiln_find_path_to_nearest(const NavkilnWorld* world, NavkilnVec3 from,
                                                       const NavkilnVec3* goals, size_t goal_count,
                                                       const NavkilnOptions* options,
                                                       NavkilnPath* path);

/* A path query that runs in slices, on the version at which it began. It belongs to one thread at a
   time. A slice expands no more than `nodes`. Until `finished` is 1, the path is NAVKILN_PARTIAL.
 */
NAVKILN_API NavkilnStatus navkiln_search_begin(const NavkilnWorld* world, NavkilnVec3 from,
                                               NavkilnVec3 to, const NavkilnOptions* options,
                                               NavkilnSearch** search);
NAVKILN_API NavkilnStatus navkiln_search_advance(NavkilnSearch* search, uint64_t nodes,
                                                 int32_t* finished);
NAVKILN_API NavkilnStatus navkiln_search_path(NavkilnSearch* search, NavkilnPath* path);
NAVKILN_API void navkiln_search_free(NavkilnSearch* search);

/* These two give NAVKILN_UNREACHABLE for no. */
NAVKILN_API NavkilnStatus navkiln_check_path(const NavkilnWorld* world, const NavkilnPath* path,
                                             size_t first_point, const NavkilnOptions* options);
NAVKILN_API NavkilnStatus navkiln_reachable(const NavkilnWorld* world, NavkilnVec3 from,
                                            NavkilnVec3 to, const NavkilnOptions* options);
NAVKILN_API NavkilnStatus navkiln_nearest(const NavkilnWorld* world, NavkilnVec3 point,
                                          const NavkilnOptions* options, NavkilnPoint* nearest);
NAVKILN_API NavkilnStatus navkiln_height(const NavkilnWorld* world, NavkilnVec3 point,
                                         const NavkilnOptions* options, double* height);
NAVKILN_API NavkilnStatus navkiln_raycast(const NavkilnWorld* world, NavkilnVec3 from,
                                          NavkilnVec3 to, const NavkilnOptions* options,
                                          NavkilnStride* stride);
NAVKILN_API NavkilnStatus navkiln_move(const NavkilnWorld* world, NavkilnVec3 from, NavkilnVec3 to,
                                       const NavkilnOptions* options, NavkilnStride* stride);
NAVKILN_API NavkilnStatus navkiln_nearest_wall(const NavkilnWorld* world, NavkilnVec3 point,
                                               double radius, const NavkilnOptions* options,
                                               NavkilnWall* wall);
/* An attribute of the ground at an answer. NAVKILN_OFF_MESH if an obstacle now covers it. */
NAVKILN_API NavkilnStatus navkiln_attribute(const NavkilnWorld* world, const char* name,
                                            const NavkilnPoint* point, double* value);
/* Anywhere if `centre` is null; else within `radius` of it, which may be infinity. */
NAVKILN_API NavkilnStatus navkiln_random_points(const NavkilnWorld* world, uint64_t seed,
                                                const NavkilnVec3* centre, double radius,
                                                const NavkilnOptions* options, NavkilnPoint* points,
                                                size_t count);

#ifdef __cplusplus
}
#endif

#endif
