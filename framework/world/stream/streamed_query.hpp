#pragma once

#include <memory>
#include <optional>
#include <string_view>
#include <vector>

#include "query.hpp"
#include "streamer.hpp"

namespace navkiln::streaming {

// A place in one tile from which a walk may leave a point. A point on a pinch vertex has several.
struct Side {
  TileId tile;
  MeshPoint point;  // in the window of its `End`
};

// Where a query starts or ends.
struct End {
  Vec3 given;        // with Y up
  TileSet tiles;     // all that decide where it snaps to
  MeshPoint answer;  // as in `Path::ends`
  double moved = infinity;
  std::vector<Side> sides;  // none if it is off the mesh
  std::shared_ptr<const Window> window;

  [[nodiscard]] Vec3 position() const { return sides.empty() ? given : sides[0].point.position; }

  // Those of its sides that are in a tile, as that lies in any window.
  [[nodiscard]] std::vector<MeshPoint> sides_in(TileId tile, const PlacedTile& placed) const;
};

// A window, as the timeline that a `Query` needs. The thread lets go of it afterwards.
class Visit {
 public:
  Visit(const std::shared_ptr<const SharedState>& shared_state,
        std::shared_ptr<const Window> window)
      : window_(std::move(window)),
        timeline_(std::make_shared<Timeline>(shared_state, window_->version())) {}
  Visit(const Visit&) = delete;
  Visit& operator=(const Visit&) = delete;
  ~Visit() { timeline_->shared_state().workspace().pin.reset(); }

  [[nodiscard]] const Window& window() const { return *window_; }
  [[nodiscard]] const std::shared_ptr<Timeline>& timeline() const { return timeline_; }
  [[nodiscard]] WorldView view() const { return Timeline::view_of(timeline_); }

  // Between the numbers of the whole mesh and its own. Points stay in the level's frame.
  [[nodiscard]] GivenPoint taken_in(const GivenPoint& point) const;
  void give_out(SurfacePoint& point) const;
  void give_out(Path& path) const;

 private:
  std::shared_ptr<const Window> window_;
  std::shared_ptr<Timeline> timeline_;
};

// What one call on a streamed world works with. It stays at the version that was newest.
class StreamedQuery {
 public:
  template <class Options>
  StreamedQuery(const Timeline& timeline, const Options& asked)
      : StreamedQuery(timeline, QueryOptions{asked.snap, asked.costs, asked.avoid, asked.require}) {
  }
  StreamedQuery(const Timeline& timeline, QueryOptions asked);

  [[nodiscard]] const TileDirectory& directory() const { return streamer.directory(); }
  [[nodiscard]] const StreamState& state() const { return *version->stream(); }

  [[nodiscard]] Visit visit(std::shared_ptr<const Window> window) const {
    return {shared_state, std::move(window)};
  }
  [[nodiscard]] Visit visit(const TileSet& tiles) const {
    return visit(streamer.window(*version, tiles));
  }

  [[nodiscard]] Vec3 turned(Vec3 point, std::string_view role) const {
    return turned_point(shared_state->frame, point, role);
  }

  // As `add_tiles`. Gives the weight of those that are new.
  std::size_t add_weighed(const TileSet& more, TileSet& tiles) const;

  // All that decide where a point snaps to.
  [[nodiscard]] TileSet tiles_round(const GivenPoint& point, std::string_view role) const;

  [[nodiscard]] End locate(const GivenPoint& point, std::string_view role) const;

  const std::shared_ptr<const SharedState> shared_state;
  const Streamer& streamer;
  const std::shared_ptr<const Version> version;
  QueryOptions options;  // with its snap set
};

}  // namespace navkiln::streaming
