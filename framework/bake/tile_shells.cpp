#include "tile_shells.hpp"

#include <algorithm>
#include <numeric>
#include <unordered_map>

#include "input_hash.hpp"
#include "sort_unique.hpp"

namespace navkiln {
namespace {

bool lies_in(const Bounds& inner, const Bounds& outer) {
  return outer.touches({inner.low, inner.low}) && outer.touches({inner.high, inner.high});
}

}  // namespace

// It is the same whichever corner comes first.
std::uint64_t TileShells::hash_of(FaceId face) const {
  std::array<Vec3, 3> corners = survey_.mesh.corners(face);
  std::ranges::rotate(corners, std::ranges::min_element(corners, {}, [](Vec3 corner) {
                        return std::tuple(corner.x, corner.y, corner.z);
                      }));
  return InputHash().add(corners).value();
}

template <class Find, class Known>
Array<const Shell*> TileShells::answer(Question question, std::span<const std::uint32_t> asked,
                                       const Find& find, const Known& known) {
  const std::scoped_lock lock(survey_.turn);
  const std::vector<FaceId>& faces = survey_.mesh.faces_in(key_);
  std::pmr::unordered_map<const TracedShell*, Sighting> sightings(memory_);
  for (const std::uint32_t place : asked) {
    const FaceId face = faces.at(place);
    if (!face.valid()) continue;
    if (const TracedShell* shell = find(face)) {
      sightings.try_emplace(shell);
      continue;
    }
    premises_.solids.push_back(static_cast<FaceMark>(hash_of(face)));
    premises_.has_open_faces = true;
  }

  Array<const Shell*> shells(faces.size(), nullptr, memory_);
  for (std::size_t place = 0; place < faces.size(); ++place) {
    const TracedShell* shell = faces[place].valid() ? known(faces[place]) : nullptr;
    const auto found = shell != nullptr ? sightings.find(shell) : sightings.end();
    if (found == sightings.end()) continue;
    shells[place] = shell;
    const std::uint64_t hash = hash_of(faces[place]);
    found->second = {found->second.faces + hash,
                     std::min(found->second.mark, static_cast<FaceMark>(hash))};
  }
  for (const auto& [shell, sighting] : sightings) note(question, *shell, sighting);
  return shells;
}

// Any face that could join a shell inside the square is the tile's own.
void TileShells::note(Question question, const TracedShell& shell, const Sighting& sighting) {
  if (question == Question::solid) marks_.emplace(&shell, sighting.mark);
  if (lies_in(shell.reach, layout_.square(key_))) return;
  (question == Question::solid ? premises_.solids : premises_.shells).push_back(sighting.mark);
  premises_.reach.add(shell.reach);
  InputHash hash(sighting.faces);
  answers_.push_back(hash.add(question).add(shell.bounds).add(shell.rim.value_or(Rim())).value());
}

Array<const Shell*> TileShells::solids(std::span<const std::uint32_t> asked) {
  ShellFinder& finder = survey_.finder;
  return answer(
      Question::solid, asked, [&](FaceId face) { return finder.solid_of(face); },
      [&](FaceId face) { return finder.known_solid_of(face); });
}

Array<const Shell*> TileShells::shells(std::span<const std::uint32_t> asked) {
  ShellFinder& finder = survey_.finder;
  return answer(
      Question::shell, asked, [&](FaceId face) { return &finder.shell_of(face); },
      [&](FaceId face) { return finder.known_shell_of(face); });
}

Array<const Shell*> TileShells::sky_boxes(std::span<const Shell* const> solids) {
  std::vector<const TracedShell*> traced;
  for (const Shell* solid : solids) {
    if (marks_.contains(solid)) traced.push_back(static_cast<const TracedShell*>(solid));
  }
  sort_unique(traced);
  const std::scoped_lock lock(survey_.turn);
  Array<const Shell*> found(memory_);
  for (const auto& [solid, is_sky_box, least_level] : survey_.sky_boxes.judge(traced)) {
    premises_.sky_boxes.push_back(marks_.at(solid));
    premises_.sky_reach.add(sky_reach_of(*solid, survey_.mesh.quantum()));
    premises_.least_level.raise_to(least_level);
    if (!is_sky_box) continue;
    found.push_back(solid);
    answers_.push_back(InputHash(marks_.at(solid)).add(Question::sky_box).value());
  }
  return found;
}

Array<std::uint32_t> TileShells::places_of(std::span<const FaceMark> marks) {
  Array<std::uint32_t> places(memory_);
  const std::scoped_lock lock(survey_.turn);
  const std::vector<FaceId>& faces = survey_.mesh.faces_in(key_);
  for (std::uint32_t place = 0; place < faces.size(); ++place) {
    if (faces[place].valid() &&
        std::ranges::binary_search(marks, static_cast<FaceMark>(hash_of(faces[place])))) {
      places.push_back(place);
    }
  }
  return places;
}

void TileShells::ask_again(const ShellPremises& earlier) {
  if (!earlier.solids.empty()) solids(places_of(earlier.solids));
  if (!earlier.shells.empty()) shells(places_of(earlier.shells));
  if (earlier.sky_boxes.empty()) return;
  const Array<std::uint32_t> places = places_of(earlier.sky_boxes);
  sky_boxes(solids(places));
}

ShellPremises TileShells::premises() const {
  ShellPremises premises = premises_;
  for (auto* marks : {&premises.solids, &premises.shells, &premises.sky_boxes}) sort_unique(*marks);
  std::vector<std::uint64_t> answers = answers_;
  sort_unique(answers);
  premises.answers = std::accumulate(answers.begin(), answers.end(), std::uint64_t{0});
  return premises;
}

}  // namespace navkiln
