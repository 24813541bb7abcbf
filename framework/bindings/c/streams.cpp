#include "boundary.hpp"

using namespace navkiln;
using namespace navkiln::c_api;

struct NavkilnStream {
  MeshStream stream;
};

namespace {

void open_stream(const MeshSource& source, size_t budget, NavkilnStream** stream) {
  need(stream, "stream");
  *stream = new NavkilnStream{budget != 0 ? MeshStream(source, budget) : MeshStream(source)};
}

}  // namespace

NavkilnStatus navkiln_stream_open(const char* file, size_t budget, NavkilnStream** stream) {
  return guarded([&] { open_stream(MeshSource::file(path_of(file)), budget, stream); });
}

NavkilnStatus navkiln_stream_open_source(const NavkilnSource* source, size_t budget,
                                         NavkilnStream** stream) {
  return guarded([&] { open_stream(source_of(source), budget, stream); });
}

NavkilnStatus navkiln_stream_usage(const NavkilnStream* stream, NavkilnStreamUsage* usage) {
  return guarded([&] {
    const StreamUsage now = need(stream, "stream")->stream.usage();
    *need(usage, "usage") = {now.budget, now.held, now.most_held, now.anchored, now.tiles_read};
  });
}

void navkiln_stream_free(NavkilnStream* stream) { delete stream; }

NavkilnStatus navkiln_world_new_streamed(const NavkilnStream* stream, const NavkilnConfig* config,
                                         const char* agent, NavkilnWorld** world) {
  return guarded([&] {
    need(world, "world");
    hand_over(World(need(stream, "stream")->stream, config_of(config), agent_of(agent)), world);
  });
}

NavkilnStatus navkiln_set_anchors(NavkilnWorld* world, const NavkilnAnchor* anchors, size_t count) {
  return guarded([&] {
    std::vector<Anchor> all;
    for (const auto& [point, radius] : array(anchors, count, "anchors"))
      all.push_back({from_c(point), radius});
    need(world, "world")->world.set_anchors(std::move(all));
  });
}
