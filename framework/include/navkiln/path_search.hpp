#pragma once

#include <cstdint>
#include <memory>
#include <navkiln/export.hpp>
#include <navkiln/queries.hpp>

namespace navkiln {

// A path query that runs in slices, such as one in each frame. It stays on the version at which it
// began, and ends with the path that `find_path` gives there. Any thread may use it, one at a time.
class NAVKILN_EXPORT PathSearch {
 public:
  PathSearch(PathSearch&& other) noexcept;
  PathSearch& operator=(PathSearch&& other) noexcept;
  ~PathSearch();

  // Expands no more than that many nodes. Returns whether the search has finished.
  bool advance(std::uint64_t nodes);
  [[nodiscard]] bool has_finished() const;

  // Until it has finished, this is `partial`, and leads to the most promising point so far. It
  // holds until the next call of either function.
  [[nodiscard]] const Path& path();

 private:
  friend class WorldView;
  struct State;

  explicit PathSearch(std::unique_ptr<State> state);

  std::unique_ptr<State> state_;
};

}  // namespace navkiln
