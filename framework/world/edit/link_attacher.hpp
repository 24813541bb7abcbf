#pragma once

#include <map>

#include "version_state.hpp"

namespace navkiln::carving {

// Brings the passages of a version into line with its links and its polygons. A link's ends stay
// where they were snapped to the ground, and it has no passage while an obstacle covers either,
// or stands in the way of its flight.
class LinkAttacher {
 public:
  LinkAttacher(VersionState& state, Budget& budget, Memory* memory)
      : state_(state), budget_(budget), memory_(memory), drafts_(memory) {}

  // Takes on the passages that the original's index has made for its links.
  void adopt_original();

  void add(const std::shared_ptr<const Entry>& link);
  void remove(const Entry& link);

  void add_obstacle(const std::shared_ptr<const Entry>& obstacle);
  void remove_obstacle(const Entry& obstacle);

  // `changed` are the original polygons that have new pieces.
  void note_new_pieces(std::span<const PolygonId> changed);

  void finish();

 private:
  AttachedLinks& draft_of(PolygonId polygon);
  void count_in_flights(const Entry& obstacle, int change);
  void count_blocker(const Entry& link, int change);
  void lift(AttachedLinks& attached);
  void lay(PolygonId polygon, AttachedLinks& attached);
  void commit();

  VersionState& state_;
  Budget& budget_;
  Memory* memory_;
  std::pmr::map<PolygonId, AttachedLinks> drafts_;
};

// Whether a link is on the ground, but an obstacle keeps it from being taken.
bool is_shut(const VersionState& state, const Entry& link);

// Why a link has no passage in a version, if it has none.
std::optional<std::string> link_warning(const VersionState& state, const Entry& link);

}  // namespace navkiln::carving
