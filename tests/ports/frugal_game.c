/* Gives the runtime an allocator, plays a little, and fails if any memory came from elsewhere. */
#include <navkiln/navkiln.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifdef __GLIBC__
#include <malloc.h>
static size_t heap_in_use(void) { return mallinfo2().uordblks + mallinfo2().hblkhd; }
#else
static size_t heap_in_use(void) { return 0; }
#endif

static _Alignas(64) char pool[64 << 20];
static size_t used, held, limit = sizeof pool;

static void* allocate(void* user, size_t size, size_t alignment) {
  const size_t start = (used + alignment - 1) / alignment * alignment;
  if (start + size > limit) return NULL;
  used = start + size;
  held += size;
  return (char*)user + start;
}

static void release(void* user, void* block, size_t size) {
  (void)user;
  memset(block, 0xDD, size);
  held -= size;
}

static void expect(int holds, const char* what) {
  if (holds) return;
  fprintf(stderr, "failed: %s\n%s\n", what, navkiln_message());
  exit(1);
}
#define EXPECT(holds) expect(holds, #holds)

/* By now the thread's own objects have ended. */
static void call_at_exit(void) {
  if (navkiln_load(NULL, NULL) != NAVKILN_BAD_INPUT || !strstr(navkiln_message(), "null")) abort();
}

int main(int argc, char** argv) {
  const NavkilnAllocator allocator = {pool, allocate, release};
  const NavkilnVec3 yard = {38, 0, 36}, tower = {41, 13.4, 15}, size = {2, 2, 2},
                    crate = {36, 1, 31};
  NavkilnMeshes* meshes = NULL;
  NavkilnWorld* world = NULL;
  NavkilnPath* path = NULL;
  NavkilnCrowd* crowd = NULL;
  uint32_t agent = 0;
  EXPECT(argc == 2 && atexit(call_at_exit) == 0);
  EXPECT(navkiln_set_allocator(&allocator) == NAVKILN_OK);
  const size_t heap_before = heap_in_use();

  EXPECT(navkiln_load(argv[1], &meshes) == NAVKILN_OK);
  EXPECT(navkiln_world_new(meshes, NULL, NULL, &world) == NAVKILN_OK);
  EXPECT(navkiln_path_new(&path) == NAVKILN_OK);
  EXPECT(navkiln_add_box(world, "crate", crate, size, 30, NULL) == NAVKILN_OK);
  EXPECT(navkiln_find_path(world, yard, tower, NULL, path) == NAVKILN_OK);
  EXPECT(navkiln_crowd_new(world, NULL, &crowd) == NAVKILN_OK);
  EXPECT(navkiln_crowd_add(crowd, yard, NULL, &agent) == NAVKILN_OK);
  EXPECT(navkiln_crowd_set_destination(crowd, agent, tower) == NAVKILN_OK);
  EXPECT(navkiln_crowd_step(crowd, 10, NULL, NULL) == NAVKILN_OK);
  EXPECT(held > 100000);
  EXPECT(heap_in_use() <= heap_before + 2000); /* the C library's notes of what a thread owns */

  NavkilnMeshes* second = NULL;
  limit = used + 10000;
  EXPECT(navkiln_load(argv[1], &second) == NAVKILN_OUT_OF_MEMORY);
  limit = sizeof pool;
  EXPECT(navkiln_find_path(world, tower, yard, NULL, path) == NAVKILN_OK);

  EXPECT(navkiln_load(NULL, NULL) == NAVKILN_BAD_INPUT);
  const size_t held_in_play = held;
  navkiln_crowd_free(crowd);
  navkiln_path_free(path);
  navkiln_world_free(world);
  navkiln_meshes_free(meshes);
  EXPECT(held < held_in_play - 100000);
  return 0;
}
