/* The C API, for engines and other languages.

   Points are in the level's frame, and texts are UTF-8. No function throws, or keeps a pointer that
   it was given, but for callbacks and their `user`. A config, an agent, an area type or options may
   be null, for the default. Results are written only on success. Any number of threads may query
   and edit one world. The runtime has all but the functions that bake, import and export.

   No struct here ever changes its layout, so a binding written from this file keeps working. */
#ifndef NAVKILN_H
#define NAVKILN_H

#include <stddef.h>
#include <stdint.h>

#ifndef _WIN32
#define NAVKILN_API __attribute__((visibility("default")))
#elif defined(NAVKILN_BUILDING_DLL)
#define NAVKILN_API __declspec(dllexport)
#else
#define NAVKILN_API
#endif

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
  NAVKILN_FAILED = -4,
  NAVKILN_CANCELLED = -5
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

/* The flags of NavkilnAgentOptions. With the first three, 0 in those fields means 0. */
enum {
  NAVKILN_AGENT_OWN_RADIUS = 1,
  NAVKILN_AGENT_OWN_ARRIVAL_DISTANCE = 2,
  NAVKILN_AGENT_OWN_LAYERS = 4, /* `layers` and `avoids`, whose defaults are 1 and all bits */
  NAVKILN_AGENT_STAYS = 8,      /* on arrival; with neither of these two, the config decides */
  NAVKILN_AGENT_LEAVES = 16,
  NAVKILN_AGENT_MANUAL_LINKS = 32, /* it waits at the start of a link until that is completed */
  NAVKILN_AGENT_PARTIAL = 64       /* with no path, it goes to the closest point it can reach */
};

/* The status of NavkilnAgentState. */
enum {
  NAVKILN_AGENT_IDLE,
  NAVKILN_AGENT_PLANNING, /* it waits for its first path to this destination */
  NAVKILN_AGENT_WALKING,
  NAVKILN_AGENT_ON_LINK,
  NAVKILN_AGENT_ARRIVED,
  NAVKILN_AGENT_NO_PATH,  /* it tries again after each edit */
  NAVKILN_AGENT_OFF_MESH, /* an edit left no ground near it; it tries again after each edit */
  NAVKILN_AGENT_LEFT      /* it has arrived in this step, and the next takes it away */
};

/* The kind of NavkilnEvent. */
enum {
  NAVKILN_EVENT_ARRIVED,
  NAVKILN_EVENT_STUCK,
  NAVKILN_EVENT_NO_PATH,
  NAVKILN_EVENT_LINK_AHEAD,
  NAVKILN_EVENT_LINK_ENTERED,
  NAVKILN_EVENT_LINK_LEFT
};

/* The flags of NavkilnBakeOptions. */
enum { NAVKILN_BAKE_CHECK = 1 /* validate what each stage returns, and the finished mesh */ };

/* The kind of NavkilnLine. */
enum { NAVKILN_LINE_WALL, NAVKILN_LINE_PORTAL, NAVKILN_LINE_LINK };

/* For a polygon or an island that there is none of. */
#define NAVKILN_NONE UINT32_MAX

typedef struct NavkilnCancel NavkilnCancel;
typedef struct NavkilnStream NavkilnStream;
typedef struct NavkilnConfig NavkilnConfig;
typedef struct NavkilnMeshes NavkilnMeshes;
typedef struct NavkilnWorld NavkilnWorld;
typedef struct NavkilnPath NavkilnPath;
typedef struct NavkilnSearch NavkilnSearch;
typedef struct NavkilnCrowd NavkilnCrowd;
typedef struct NavkilnWalker NavkilnWalker;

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

/* A field that is 0 has its default, which for most is in the config's [crowd]. */
typedef struct NavkilnAgentOptions {
  uint32_t flags;
  int32_t priority; /* the lower gives way, even to one that stands */
  uint32_t layers;  /* the bits of those that it is in */
  uint32_t avoids;  /* it walks through agents that are in none of these */
  double radius, speed, acceleration;
  double arrival_distance;  /* along its path */
  double stopping_distance; /* it arrives, and stands, that far before its destination */
  const char* mesh;         /* the agent of one of the crowd's worlds; null for the first */
  const NavkilnCost* costs;
  size_t cost_count;
  const char* const* avoid; /* tags, as in NavkilnFullOptions */
  size_t avoid_count;
  const char* const* require;
  size_t require_count;
} NavkilnAgentOptions;

typedef struct NavkilnAgentState {
  NavkilnPoint place;    /* can be the `start` of a query; its island and version are not set */
  NavkilnVec3 velocity;  /* level, in the last step */
  NavkilnVec3 preferred; /* what it would have been with nobody near */
  NavkilnVec3 destination;
  double radius;
  double remaining; /* along its path, seen from above; infinity if it has none */
  uint32_t id;
  int32_t status, has_destination, paused;
  int32_t stuck; /* it has got no nearer for the config's crowd.patience */
} NavkilnAgentState;

/* All after `kind` is only for the events of a link, and else zero. */
typedef struct NavkilnEvent {
  uint32_t agent;
  int32_t kind;
  NavkilnVec3 from, to; /* on the mesh, in the order in which the agent passes them */
  const char* link;     /* its name */
  const char* area;
  const char* const* tags;
  size_t tag_count;
  int64_t user_id; /* -1 for a link that has none */
} NavkilnEvent;

typedef struct NavkilnCrowdInfo {
  double rate; /* the config's steps in a second */
  double time; /* of all the steps so far */
  size_t agent_count;
} NavkilnCrowdInfo;

/* A game's job system. `run` calls `job(work, 0)` to `job(work, count - 1)`, on any threads or one
   after another, and returns when all have returned. Several threads may call it at once. */
typedef struct NavkilnExecutor {
  void* user;
  void (*run)(void* user, int32_t count, void (*job)(void* work, int32_t index), void* work);
  int32_t concurrency; /* how many jobs can run at once; it is what "every core" means */
} NavkilnExecutor;

/* Any thread may call these. `allocate` gives null if it has no memory. */
typedef struct NavkilnAllocator {
  void* user;
  void* (*allocate)(void* user, size_t size, size_t alignment);
  void (*release)(void* user, void* block, size_t size);
} NavkilnAllocator;

/* A mesh file in a game's own archive. `read` gives 0 if it fails. Several threads may call it at
   once. */
typedef struct NavkilnSource {
  void* user;
  int32_t (*read)(void* user, uint64_t offset, void* bytes, size_t count);
  void (*close)(void* user); /* if set, it is called once, after the last read, even on failure */
  uint64_t size;
} NavkilnSource;

typedef struct NavkilnLevel {
  const NavkilnVec3* vertices;
  size_t vertex_count;
  const uint32_t* indices; /* three for each triangle; a floor is counter-clockwise from above */
  size_t triangle_count;
  const uint8_t* areas; /* for each triangle, an index into `area_names`; null if all is ground */
  const char* const* area_names;
  size_t area_count;
} NavkilnLevel;

/* All zero means the defaults. */
typedef struct NavkilnBakeOptions {
  uint32_t flags;
  int32_t threads; /* 0 uses every core. The mesh does not depend on it */
  /* Called after each tile, from one thread at a time. Returning 0 cancels the bake. */
  int32_t (*progress)(void* user, size_t done, size_t total);
  void* user;
  const NavkilnCancel* cancel;
  const NavkilnMeshes* reuse; /* an earlier bake, whose unchanged tiles are taken */
} NavkilnBakeOptions;

typedef struct NavkilnMeshesInfo {
  const char* const* agents; /* until the meshes are freed */
  size_t agent_count;
  const char* config; /* TOML, with every default spelled out */
  double tile_side;   /* 0 if it is left to saving */
} NavkilnMeshesInfo;

typedef struct NavkilnSummary {
  uint64_t polygons, vertices, detail_triangles, links, islands;
  uint64_t hash; /* of the content, which `navkiln info` prints in hexadecimal */
  double area;   /* seen from above */
  NavkilnVec3 low, high;
} NavkilnSummary;

typedef struct NavkilnWorldInfo {
  const char* agent; /* until the world is freed */
  double radius, height, climb, slope;
  int32_t z_is_up, is_streamed, takes_geometry;
} NavkilnWorldInfo;

/* A world keeps the tiles within `radius` of `point` ready, seen from above. */
typedef struct NavkilnAnchor {
  NavkilnVec3 point;
  double radius;
} NavkilnAnchor;

typedef struct NavkilnStreamUsage {
  uint64_t budget, held, most_held, anchored; /* in bytes */
  uint64_t tiles_read;
} NavkilnStreamUsage;

/* An area type, with one set of tags. */
typedef struct NavkilnArea {
  const char* name;
  const char* const* tags;
  size_t tag_count;
} NavkilnArea;

typedef struct NavkilnPolygon {
  uint32_t id, island; /* as queries on that version name them; a streamed world has no islands */
  uint32_t area;       /* in `areas` */
  uint32_t first_corner, corner_count;     /* counter-clockwise from above */
  uint32_t first_triangle, triangle_count; /* of the detail, which follows the ground's height */
} NavkilnPolygon;

typedef struct NavkilnCorner {
  uint32_t vertex;
  uint32_t neighbour; /* in `polygons`, over the edge to the next corner; NAVKILN_NONE at a wall */
} NavkilnCorner;

typedef struct NavkilnLink {
  NavkilnVec3 from, to;
  const char* name;
  uint32_t area; /* in `areas` */
  int32_t both_ways;
} NavkilnLink;

typedef struct NavkilnLine {
  NavkilnVec3 from, to;
  int32_t kind;
  uint32_t area; /* in `areas` */
} NavkilnLine;

/* A copy of one version of a world, to draw or to walk through. */
typedef struct NavkilnGeometry {
  uint64_t version;
  const NavkilnVec3* vertices;
  size_t vertex_count;
  const NavkilnCorner* corners;
  size_t corner_count;
  const NavkilnPolygon* polygons;
  size_t polygon_count;
  const NavkilnVec3* points; /* of the detail */
  size_t point_count;
  const uint32_t* triangles; /* three of `points` for each */
  size_t triangle_count;
  const NavkilnLink* links;
  size_t link_count;
  const NavkilnLine* lines; /* each wall, portal and link once */
  size_t line_count;
  const NavkilnArea* areas;
  size_t area_count;
  const char* const* attributes; /* the names for navkiln_attribute */
  size_t attribute_count;
} NavkilnGeometry;

/* Of the library that is loaded, such as "1.1.0". */
NAVKILN_API const char* navkiln_version(void);

/* The error, or else the warnings, of this thread's last call. It lasts until the next. */
NAVKILN_API const char* navkiln_message(void);

/* For the whole process. Work that has begun stays with its executor. Null gives the default. */
NAVKILN_API NavkilnStatus navkiln_set_executor(const NavkilnExecutor* executor);

/* Only in libnavkiln_allocator.a, which replaces C++'s `operator new` in the whole program. A block
   goes back to the allocator that gave it, so each must work until the program ends. Null gives
   malloc again. */
NavkilnStatus navkiln_set_allocator(const NavkilnAllocator* allocator);

NAVKILN_API NavkilnStatus navkiln_config_new(NavkilnConfig** config);
NAVKILN_API NavkilnStatus navkiln_config_load(NavkilnConfig* config, const char* file_or_preset);
NAVKILN_API NavkilnStatus navkiln_config_set(NavkilnConfig* config, const char* assignment);
NAVKILN_API NavkilnStatus navkiln_config_add_plugin_dir(NavkilnConfig* config, const char* dir);
NAVKILN_API void navkiln_config_free(NavkilnConfig* config);

/* `indices` has three for each triangle. */
NAVKILN_API NavkilnStatus navkiln_bake(const NavkilnVec3* vertices, size_t vertex_count,
                                       const uint32_t* indices, size_t triangle_count,
                                       const NavkilnConfig* config, NavkilnMeshes** meshes);
NAVKILN_API NavkilnStatus navkiln_bake_level(const NavkilnLevel* level, const NavkilnConfig* config,
                                             const NavkilnBakeOptions* options,
                                             NavkilnMeshes** meshes);
/* Level files or a map, as one. */
NAVKILN_API NavkilnStatus navkiln_bake_files(const char* const* files, size_t file_count,
                                             const NavkilnConfig* config,
                                             const NavkilnBakeOptions* options,
                                             NavkilnMeshes** meshes);
/* Any thread may request it. A bake that has it then soon gives NAVKILN_CANCELLED. */
NAVKILN_API NavkilnStatus navkiln_cancel_new(NavkilnCancel** cancel);
NAVKILN_API NavkilnStatus navkiln_cancel_request(NavkilnCancel* cancel);
NAVKILN_API void navkiln_cancel_free(NavkilnCancel* cancel);

/* Each face takes as many indices as `face_sizes` says, or three if that is null. */
NAVKILN_API NavkilnStatus navkiln_import(const NavkilnVec3* vertices, size_t vertex_count,
                                         const uint32_t* indices, const uint32_t* face_sizes,
                                         size_t face_count, const NavkilnConfig* config,
                                         NavkilnMeshes** meshes);
NAVKILN_API NavkilnStatus navkiln_import_file(const char* file, const NavkilnConfig* config,
                                              NavkilnMeshes** meshes);
/* In the format of the file's extension. */
NAVKILN_API NavkilnStatus navkiln_export(const NavkilnMeshes* meshes, const char* file,
                                         const NavkilnConfig* config, const char* agent);

NAVKILN_API NavkilnStatus navkiln_load(const char* file, NavkilnMeshes** meshes);
NAVKILN_API NavkilnStatus navkiln_save(const NavkilnMeshes* meshes, const char* file);
NAVKILN_API NavkilnStatus navkiln_load_bytes(const void* bytes, size_t size,
                                             NavkilnMeshes** meshes);
NAVKILN_API NavkilnStatus navkiln_save_bytes(const NavkilnMeshes* meshes, void** bytes,
                                             size_t* size);
NAVKILN_API void navkiln_bytes_free(void* bytes);
NAVKILN_API NavkilnStatus navkiln_load_source(const NavkilnSource* source, NavkilnMeshes** meshes);
NAVKILN_API NavkilnStatus navkiln_meshes_info(const NavkilnMeshes* meshes, NavkilnMeshesInfo* info);
NAVKILN_API NavkilnStatus navkiln_summarize(const NavkilnMeshes* meshes, const char* agent,
                                            NavkilnSummary* summary);
NAVKILN_API void navkiln_meshes_free(NavkilnMeshes* meshes);

/* A file whose tiles are read as its worlds need them, within `budget` bytes; 0 is 256 MB. */
NAVKILN_API NavkilnStatus navkiln_stream_open(const char* file, size_t budget,
                                              NavkilnStream** stream);
NAVKILN_API NavkilnStatus navkiln_stream_open_source(const NavkilnSource* source, size_t budget,
                                                     NavkilnStream** stream);
NAVKILN_API NavkilnStatus navkiln_stream_usage(const NavkilnStream* stream,
                                               NavkilnStreamUsage* usage);
NAVKILN_API void navkiln_stream_free(NavkilnStream* stream);
NAVKILN_API NavkilnStatus navkiln_world_new_streamed(const NavkilnStream* stream,
                                                     const NavkilnConfig* config, const char* agent,
                                                     NavkilnWorld** world);
/* Takes the place of the anchors before, and reads their tiles now. */
NAVKILN_API NavkilnStatus navkiln_set_anchors(NavkilnWorld* world, const NavkilnAnchor* anchors,
                                              size_t count);

/* Handles may be freed in any order. */
NAVKILN_API NavkilnStatus navkiln_world_new(const NavkilnMeshes* meshes,
                                            const NavkilnConfig* config, const char* agent,
                                            NavkilnWorld** world);
/* Starts like `world`, and is edited apart from it. Left unedited, it pins that version. */
NAVKILN_API NavkilnStatus navkiln_world_instance(const NavkilnWorld* world,
                                                 NavkilnWorld** instance);
NAVKILN_API NavkilnStatus navkiln_world_version(const NavkilnWorld* world, uint64_t* version);
NAVKILN_API NavkilnStatus navkiln_world_info(const NavkilnWorld* world, NavkilnWorldInfo* info);
/* Does now what the next path query with that planner, or else the config's, would do first. */
NAVKILN_API NavkilnStatus navkiln_world_prepare(const NavkilnWorld* world, const char* planner);
NAVKILN_API void navkiln_world_free(NavkilnWorld* world);

/* Of the newest version, with its edits. A streamed world reads its whole file for it. */
NAVKILN_API NavkilnStatus navkiln_geometry_new(const NavkilnWorld* world,
                                               const NavkilnGeometry** geometry);
NAVKILN_API void navkiln_geometry_free(const NavkilnGeometry* geometry);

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
/* It is refused if it takes more than `budget` steps; 0 is no limit. `threads` are for geometry. */
NAVKILN_API NavkilnStatus navkiln_apply_within(NavkilnWorld* world, const char* json,
                                               uint64_t budget, int32_t threads);
/* To the worlds of several agents of one file: to all of them, or to none. */
NAVKILN_API NavkilnStatus navkiln_apply_to_all(NavkilnWorld* const* worlds, size_t world_count,
                                               const char* json);
/* Those that this thread's last accepted edit replaced. They last until its next. */
NAVKILN_API NavkilnStatus navkiln_changed_tiles(const NavkilnTile** tiles, size_t* count);
/* Those in force, as such a list. It lasts until this thread asks again. */
NAVKILN_API NavkilnStatus navkiln_edits(const NavkilnWorld* world, const char** json);

/* A path is filled again by each query, and belongs to one thread at a time. */
NAVKILN_API NavkilnStatus navkiln_path_new(NavkilnPath** path);
/* What the query that filled it gave. */
NAVKILN_API NavkilnStatus navkiln_path_status(const NavkilnPath* path);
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
/* Fills a path for each start and goal, on that many threads; 0 uses every core. All see one
   version, and each has its own navkiln_path_status. */
NAVKILN_API NavkilnStatus navkiln_find_paths(const NavkilnWorld* world, const NavkilnVec3* starts,
                                             const NavkilnVec3* goals, size_t count,
                                             const NavkilnOptions* options, int32_t threads,
                                             NavkilnPath* const* paths);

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
/* The area type and tags at an answer, which last until this thread asks again. NAVKILN_OFF_MESH
   if an obstacle now covers it. */
NAVKILN_API NavkilnStatus navkiln_area(const NavkilnWorld* world, const NavkilnPoint* point,
                                       NavkilnArea* area);
/* An attribute of the ground at an answer. NAVKILN_OFF_MESH if an obstacle now covers it. */
NAVKILN_API NavkilnStatus navkiln_attribute(const NavkilnWorld* world, const char* name,
                                            const NavkilnPoint* point, double* value);
/* Anywhere if `centre` is null; else within `radius` of it, which may be infinity. */
NAVKILN_API NavkilnStatus navkiln_random_points(const NavkilnWorld* world, uint64_t seed,
                                                const NavkilnVec3* centre, double radius,
                                                const NavkilnOptions* options, NavkilnPoint* points,
                                                size_t count);

/* Agents that walk on a world, and follow its edits. A crowd belongs to one thread at a time. A
   call that is refused changes nothing. Without a config, it has the world's. */
NAVKILN_API NavkilnStatus navkiln_crowd_new(const NavkilnWorld* world, const NavkilnConfig* config,
                                            NavkilnCrowd** crowd);
/* The same level for agents of another size, which their options' `mesh` can then name. */
NAVKILN_API NavkilnStatus navkiln_crowd_add_world(NavkilnCrowd* crowd, const NavkilnWorld* world);
/* Takes other plugins and keys of [crowd]. The agents keep their options and their state. */
NAVKILN_API NavkilnStatus navkiln_crowd_configure(NavkilnCrowd* crowd, const NavkilnConfig* config);
/* For the steps; 0 uses every core. It is 1 at first, and changes no result. */
NAVKILN_API NavkilnStatus navkiln_crowd_set_threads(NavkilnCrowd* crowd, int32_t threads);
NAVKILN_API NavkilnStatus navkiln_crowd_info(const NavkilnCrowd* crowd, NavkilnCrowdInfo* info);
NAVKILN_API void navkiln_crowd_free(NavkilnCrowd* crowd);

/* Ids count from 0, and are never used again. A position that cannot be snapped is bad input. */
NAVKILN_API NavkilnStatus navkiln_crowd_add(NavkilnCrowd* crowd, NavkilnVec3 position,
                                            const NavkilnAgentOptions* options, uint32_t* agent);
NAVKILN_API NavkilnStatus navkiln_crowd_remove(NavkilnCrowd* crowd, uint32_t agent);
/* NAVKILN_NOT_FOUND for no. To all other functions, such an id is bad input. */
NAVKILN_API NavkilnStatus navkiln_crowd_has(const NavkilnCrowd* crowd, uint32_t agent);

/* Each of these three takes the place of the orders before. The path is found in a later step. */
NAVKILN_API NavkilnStatus navkiln_crowd_set_destination(NavkilnCrowd* crowd, uint32_t agent,
                                                        NavkilnVec3 destination);
NAVKILN_API NavkilnStatus navkiln_crowd_set_velocity(NavkilnCrowd* crowd, uint32_t agent,
                                                     NavkilnVec3 velocity);
NAVKILN_API NavkilnStatus navkiln_crowd_stop(NavkilnCrowd* crowd, uint32_t agent);
/* One that is paused keeps its orders, and is moved by nobody. */
NAVKILN_API NavkilnStatus navkiln_crowd_set_paused(NavkilnCrowd* crowd, uint32_t agent,
                                                   int32_t paused);
NAVKILN_API NavkilnStatus navkiln_crowd_set_options(NavkilnCrowd* crowd, uint32_t agent,
                                                    const NavkilnAgentOptions* options);
/* Puts it anywhere. It keeps its orders. */
NAVKILN_API NavkilnStatus navkiln_crowd_warp(NavkilnCrowd* crowd, uint32_t agent,
                                             NavkilnVec3 position);
/* For a game's physics: moves it along the surface, as near to `position` as the walls allow. On a
   manual link, it goes exactly there. */
NAVKILN_API NavkilnStatus navkiln_crowd_correct_position(NavkilnCrowd* crowd, uint32_t agent,
                                                         NavkilnVec3 position);
/* Puts it at the end of the link that it is on. The next step has the event. */
NAVKILN_API NavkilnStatus navkiln_crowd_complete_link(NavkilnCrowd* crowd, uint32_t agent);

/* Moves all by that time, up to 60 s. The events, and all that they point to, last until the next
   step. `events` and `count` may both be null. */
NAVKILN_API NavkilnStatus navkiln_crowd_step(NavkilnCrowd* crowd, double seconds,
                                             const NavkilnEvent** events, size_t* count);

NAVKILN_API NavkilnStatus navkiln_crowd_agent(const NavkilnCrowd* crowd, uint32_t agent,
                                              NavkilnAgentState* state);
/* What each of these three points to lasts until it is called again for this crowd. The agents are
   in the order of their ids. A path leads from where the agent stands, with both ends of each link,
   and is empty if there is none. */
NAVKILN_API NavkilnStatus navkiln_crowd_agents(NavkilnCrowd* crowd,
                                               const NavkilnAgentState** states, size_t* count);
NAVKILN_API NavkilnStatus navkiln_crowd_options(NavkilnCrowd* crowd, uint32_t agent,
                                                NavkilnAgentOptions* options);
NAVKILN_API NavkilnStatus navkiln_crowd_path(NavkilnCrowd* crowd, uint32_t agent,
                                             const NavkilnVec3** points, size_t* count);

/* The agents and the time, but not the config or the worlds. With the same of those, a crowd that
   restores them runs on exactly as this one does. Free the bytes with navkiln_bytes_free. */
NAVKILN_API NavkilnStatus navkiln_crowd_save(const NavkilnCrowd* crowd, void** bytes, size_t* size);
NAVKILN_API NavkilnStatus navkiln_crowd_restore(NavkilnCrowd* crowd, const void* bytes,
                                                size_t size);

/* One agent that follows its path, for a game that keeps its characters apart itself. Its functions
   are those of a crowd, but a step has two halves. */
NAVKILN_API NavkilnStatus navkiln_walker_new(const NavkilnWorld* world, NavkilnVec3 position,
                                             const NavkilnAgentOptions* options,
                                             NavkilnWalker** walker);
NAVKILN_API NavkilnStatus navkiln_walker_set_destination(NavkilnWalker* walker,
                                                         NavkilnVec3 destination);
NAVKILN_API NavkilnStatus navkiln_walker_stop(NavkilnWalker* walker);
NAVKILN_API NavkilnStatus navkiln_walker_set_options(NavkilnWalker* walker,
                                                     const NavkilnAgentOptions* options);
NAVKILN_API NavkilnStatus navkiln_walker_warp(NavkilnWalker* walker, NavkilnVec3 position);
NAVKILN_API NavkilnStatus navkiln_walker_correct_position(NavkilnWalker* walker,
                                                          NavkilnVec3 position);
NAVKILN_API NavkilnStatus navkiln_walker_complete_link(NavkilnWalker* walker);
/* Plans if it must, and gives the velocity that it would like for a step of that time. */
NAVKILN_API NavkilnStatus navkiln_walker_steer(NavkilnWalker* walker, double seconds,
                                               NavkilnVec3* velocity);
/* Moves along the surface at any velocity, or else along the link that it is on. */
NAVKILN_API NavkilnStatus navkiln_walker_move(NavkilnWalker* walker, NavkilnVec3 velocity,
                                              double seconds, const NavkilnEvent** events,
                                              size_t* count);
/* Both halves, with its acceleration between them. */
NAVKILN_API NavkilnStatus navkiln_walker_step(NavkilnWalker* walker, double seconds,
                                              const NavkilnEvent** events, size_t* count);
NAVKILN_API NavkilnStatus navkiln_walker_state(const NavkilnWalker* walker,
                                               NavkilnAgentState* state);
NAVKILN_API NavkilnStatus navkiln_walker_path(NavkilnWalker* walker, const NavkilnVec3** points,
                                              size_t* count);
NAVKILN_API NavkilnStatus navkiln_walker_save(const NavkilnWalker* walker, void** bytes,
                                              size_t* size);
NAVKILN_API NavkilnStatus navkiln_walker_restore(NavkilnWalker* walker, const void* bytes,
                                                 size_t size);
NAVKILN_API void navkiln_walker_free(NavkilnWalker* walker);

#ifdef __cplusplus
}
#endif

#endif
