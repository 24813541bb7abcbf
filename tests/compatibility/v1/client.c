/* Uses the C API as an engine would. Its argument is a file that it may write. */
#include <math.h>
#include <navkiln/navkiln.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void expect(int holds, const char* fact, int line) {
  if (holds) return;
  fprintf(stderr, "line %d: not true: %s\n%s\n", line, fact, navkiln_message());
  exit(EXIT_FAILURE);
}
#define EXPECT(fact) expect((fact), #fact, __LINE__)
#define EXPECT_OK(call) expect((call) == NAVKILN_OK, #call, __LINE__)

static const NavkilnVec3 floor_corners[] = {{0, 0, 0}, {0, 0, 10}, {40, 0, 10}, {40, 0, 0}};
static const uint32_t floor_triangles[] = {0, 1, 2, 0, 2, 3};
static const NavkilnVec3 west = {1, 0, 1};
static const NavkilnVec3 east = {39, 0, 1};

static int is_near(double a, double b) { return fabs(a - b) < 1e-6; }

static NavkilnPathInfo info_of(const NavkilnPath* path) {
  NavkilnPathInfo info;
  EXPECT_OK(navkiln_path_info(path, &info));
  return info;
}

static NavkilnWorld* bake_save_and_load(const char* file) {
  NavkilnConfig* config = NULL;
  NavkilnMeshes* meshes = NULL;
  NavkilnWorld* world = NULL;
  EXPECT_OK(navkiln_config_new(&config));
  EXPECT_OK(navkiln_config_set(config, "costs.road=0.1"));
  EXPECT_OK(navkiln_bake(floor_corners, 4, floor_triangles, 2, config, &meshes));
  EXPECT_OK(navkiln_save(meshes, file));
  navkiln_meshes_free(meshes);
  navkiln_config_free(config);
  EXPECT_OK(navkiln_load(file, &meshes));
  EXPECT_OK(navkiln_world_new(meshes, NULL, NULL, &world));
  navkiln_meshes_free(meshes);
  return world;
}

static void a_road_is_taken_unless_banned(NavkilnWorld* world, NavkilnPath* path) {
  const double road[] = {0, 6, 40, 6, 40, 8, 0, 8};
  const NavkilnCost ban = {"road", INFINITY};
  const NavkilnOptions off_road = {.costs = &ban, .cost_count = 1};
  EXPECT_OK(navkiln_add_prism(world, "road", road, 4, -1, 1, "road"));
  EXPECT_OK(navkiln_find_path(world, west, east, NULL, path));
  EXPECT(info_of(path).cost < 16 && info_of(path).points[1].z > 5.9);
  EXPECT_OK(navkiln_find_path(world, west, east, &off_road, path));
  EXPECT(is_near(info_of(path).cost, 38));
  EXPECT_OK(navkiln_remove(world, "road"));
}

static void a_wall_stops_all_but_a_link(NavkilnWorld* world, NavkilnPath* path) {
  const NavkilnOptions partial = {.flags = NAVKILN_ALLOW_PARTIAL};
  NavkilnWorld* before = NULL;
  const char* text = NULL;
  EXPECT_OK(navkiln_world_instance(world, &before));
  EXPECT_OK(navkiln_find_path(world, west, east, NULL, path));
  EXPECT_OK(
      navkiln_add_box(world, "wall", (NavkilnVec3){20, 1, 5}, (NavkilnVec3){1, 2, 12}, 0, NULL));
  EXPECT(navkiln_check_path(world, path, 0, NULL) == NAVKILN_UNREACHABLE);
  EXPECT_OK(navkiln_check_path(before, path, 0, NULL));
  EXPECT(navkiln_find_path(world, west, east, &partial, path) == NAVKILN_PARTIAL);
  navkiln_world_free(before);

  EXPECT_OK(navkiln_add_link(world, "vault", (NavkilnVec3){17, 0, 1}, (NavkilnVec3){23, 0, 1}, 0,
                             -1, NULL));
  EXPECT_OK(navkiln_find_path(world, west, east, NULL, path));
  EXPECT_OK(navkiln_path_link(path, 0, &text, NULL, NULL));
  EXPECT(strcmp(text, "vault") == 0);
  EXPECT(navkiln_reachable(world, east, west, NULL) == NAVKILN_UNREACHABLE);
  EXPECT_OK(navkiln_edits(world, &text));
  EXPECT(strstr(text, "\"add\":\"wall\"") != NULL);
  EXPECT_OK(navkiln_apply(world, "[{\"remove\": \"wall\"}]"));
  EXPECT_OK(navkiln_reachable(world, east, west, NULL));
}

static void an_imported_mesh_answers_queries(NavkilnPath* path) {
  const NavkilnVec3 beyond = {5, 0, -3};
  const NavkilnVec3 goals[] = {{30, 0, 1}, {4, 0, 1}};
  NavkilnMeshes* meshes = NULL;
  NavkilnWorld* world = NULL;
  NavkilnPoint point;
  NavkilnStride stride;
  NavkilnWall wall;
  double height = 1;
  EXPECT_OK(navkiln_import(floor_corners, 4, floor_triangles, NULL, 2, NULL, &meshes));
  EXPECT_OK(navkiln_world_new(meshes, NULL, NULL, &world));
  EXPECT_OK(navkiln_raycast(world, west, beyond, NULL, &stride));
  EXPECT(stride.hit && is_near(stride.end.position.x, 2) && is_near(stride.wall.normal.z, 1));
  EXPECT_OK(navkiln_move(world, west, beyond, NULL, &stride));
  EXPECT(is_near(stride.end.position.x, 5));
  EXPECT_OK(navkiln_height(world, (NavkilnVec3){3, 2, 3}, NULL, &height));
  EXPECT(height == 0);
  EXPECT(navkiln_nearest(world, beyond, NULL, &point) == NAVKILN_OFF_MESH);
  EXPECT_OK(navkiln_nearest_wall(world, (NavkilnVec3){9, 0, 3}, 5, NULL, &wall));
  EXPECT(is_near(wall.distance, 3));
  EXPECT_OK(navkiln_random_points(world, 7, &east, 0.5, NULL, &point, 1));
  EXPECT(fabs(point.position.x - east.x) < 0.5);
  EXPECT_OK(navkiln_find_path_to_nearest(world, west, goals, 2, NULL, path));
  EXPECT(info_of(path).goal == 1);
  navkiln_world_free(world);
  navkiln_meshes_free(meshes);
}

static void bad_input_is_a_status(NavkilnWorld* world) {
  NavkilnMeshes* meshes = NULL;
  EXPECT(navkiln_bake(floor_corners, 3, floor_triangles, 2, NULL, &meshes) == NAVKILN_BAD_INPUT);
  EXPECT(meshes == NULL && strstr(navkiln_message(), "indices[5] is 3") != NULL);
  EXPECT(navkiln_add_cylinder(world, "barrel", west, NAN, 1, NULL) == NAVKILN_BAD_INPUT);
  EXPECT(navkiln_apply(world, "[{") == NAVKILN_BAD_INPUT);
  EXPECT(navkiln_find_path(world, west, east, NULL, NULL) == NAVKILN_BAD_INPUT);
}

int main(int count, char** arguments) {
  NavkilnPath* path = NULL;
  EXPECT(count == 2);
  NavkilnWorld* world = bake_save_and_load(arguments[1]);
  EXPECT_OK(navkiln_path_new(&path));
  a_road_is_taken_unless_banned(world, path);
  a_wall_stops_all_but_a_link(world, path);
  an_imported_mesh_answers_queries(path);
  bad_input_is_a_status(world);
  navkiln_path_free(path);
  navkiln_world_free(world);
  return EXIT_SUCCESS;
}
