#pragma once

#include <deque>
#include <navkiln/level_shells.hpp>
#include <utility>
#include <vector>

#include "junction.hpp"

namespace navkiln {

struct TracedShell : Shell {
  std::vector<FaceId> faces;
  Bounds reach;  // of all the faces that decide what it is
};

// Traces the shell of a face when it is first asked for. No answer depends on what was asked
// before.
class ShellFinder {
 public:
  explicit ShellFinder(WeldedMesh& mesh) : mesh_(mesh), junction_(mesh) {}

  // Null unless its shell is a solid.
  const TracedShell* solid_of(FaceId face);
  const TracedShell& shell_of(FaceId face);

  // The same, but they search nothing.
  [[nodiscard]] const TracedShell* known_solid_of(FaceId face) const {
    return notes_.holds(face) ? notes_[face].solid : nullptr;
  }
  [[nodiscard]] const TracedShell* known_shell_of(FaceId face) const {
    return shell_of_.holds(face) ? shell_of_[face] : nullptr;
  }

 private:
  enum class State : std::uint8_t { unseen, reached, judged };

  struct Notes {
    const TracedShell* solid = nullptr;
    State state = State::unseen;
  };

  // A solid, if the shells are that its walls go straight on in below its rim.
  struct Storey {
    TracedShell* shell = nullptr;
    std::vector<FaceId> supports;
  };

  Notes& notes_on(FaceId face);
  bool search_from(FaceId seed);
  bool cross_edge(FaceId face, VertexId from, VertexId to, VertexId apex);
  TracedShell* make_solid();
  void settle(std::vector<Storey>& storeys);

  WeldedMesh& mesh_;
  Junction junction_;
  std::deque<TracedShell> shells_;
  Table<FaceId, Notes> notes_;
  Table<FaceId, const TracedShell*> shell_of_;
  std::vector<FaceId> seeds_;

  // Of the shell that is being searched.
  std::vector<FaceId> faces_;
  std::vector<std::pair<double, FaceId>> frontier_;  // a heap
  std::vector<std::pair<VertexId, VertexId>> feet_;
  std::vector<FaceId> supports_;
};

}  // namespace navkiln
