#pragma once

#include <memory>
#include <vector>

#include "edited_links.hpp"
#include "window.hpp"

namespace navkiln::streaming {

struct Anchorage {
  std::vector<Anchor> anchors;
  Charge charge;  // in `StreamedFile::anchored`
};

// What a version of a streamed world has beside its edits. The version itself has no ground.
struct StreamState {
  std::uint64_t serial = 0;  // the same for versions that have the same edits
  std::shared_ptr<const EditedLinks> links;
  std::shared_ptr<const Anchorage> anchorage;
  std::shared_ptr<const Window> anchored;  // null if no tile is near an anchor
};

// Makes the windows of one agent's streamed world, for all its versions and instances.
class Streamer {
 public:
  // `link_snap` is how far the world lets the ends of links snap.
  Streamer(std::shared_ptr<const StreamedFile> file, std::uint16_t agent, Snap link_snap);
  Streamer(const Streamer&) = delete;
  Streamer& operator=(const Streamer&) = delete;
  ~Streamer() { file_->cache().forget_all_of(this); }

  [[nodiscard]] const StreamedFile& file() const { return *file_; }
  [[nodiscard]] std::uint16_t agent() const { return agent_; }
  [[nodiscard]] const TileDirectory& directory() const { return file_->directory(agent_); }

  // All the ground that can decide where a link's end snaps to is within this of either place.
  [[nodiscard]] double link_reach() const { return 2 * link_snap_.across; }
  [[nodiscard]] bool snaps_links_as_stored() const;

  // The bytes that the tiles take in a window.
  [[nodiscard]] std::size_t weight_of(TileId tile) const;
  [[nodiscard]] std::size_t weight_of(const TileSet& tiles) const;

  // What work that can be done in parts should take at a time.
  [[nodiscard]] std::size_t weight_of_a_part() const;

  // One that has those tiles: the anchored one, if it does. Throws if they exceed the budget.
  [[nodiscard]] std::shared_ptr<const Window> window(const Version& version,
                                                     const TileSet& tiles) const;

  // A new one, that is not cached. It shares what it can with `earlier`, of the same version.
  [[nodiscard]] std::shared_ptr<const Window> lay(const Version& version, const EditedLinks& links,
                                                  TileSet tiles,
                                                  const Window* earlier = nullptr) const;

  // It is read at the first call, outside the budget.
  [[nodiscard]] const MeshSet& whole() const;

 private:
  void add_ground_of_link_ends(const EditedLinks& links, TileSet& tiles) const;

  std::shared_ptr<const StreamedFile> file_;
  std::uint16_t agent_;
  Snap link_snap_;
  Lazy<MeshSet> whole_;
};

}  // namespace navkiln::streaming
