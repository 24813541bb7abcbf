#pragma once

#include <cstddef>
#include <memory>
#include <navkiln/export.hpp>
#include <navkiln/mesh_set.hpp>
#include <navkiln/mesh_source.hpp>
#include <string>
#include <vector>

namespace navkiln {

namespace streaming {
class StreamedFile;
}  // namespace streaming

// A world keeps the tiles within `radius` of `point` ready, seen from above.
struct Anchor {
  Vec3 point;  // in the level's frame
  double radius = 0;

  bool operator==(const Anchor&) const = default;
};

struct StreamUsage {
  std::size_t budget = 0;      // in bytes, like the next three
  std::size_t held = 0;        // now, by the index, anchors, running queries and the cache
  std::size_t most_held = 0;   // at any time
  std::size_t anchored = 0;    // now, by anchors
  std::size_t tiles_read = 0;  // so far, counting each time
};

// The index, some anchors or one query would need more than a stream's whole budget.
class NAVKILN_EXPORT OverStreamBudget : public Error {
 public:
  using Error::Error;
};

// A .navkiln file whose tiles are read as worlds need them. All the worlds on it share one budget
// of memory. A copy is another handle to the same stream.
class NAVKILN_EXPORT MeshStream {
 public:
  // Reads only the index. A file with no coarse graph, as of format 1, is read whole, and its
  // worlds say so in a warning.
  explicit MeshStream(const MeshSource& source, std::size_t budget = std::size_t{256} << 20);

  [[nodiscard]] std::vector<std::string> agents() const;

  // What `summarize` gives for the whole mesh.
  [[nodiscard]] MeshSummary summary(const std::string& agent = "default") const;

  [[nodiscard]] StreamUsage usage() const;

 private:
  friend class World;

  std::shared_ptr<const streaming::StreamedFile> file_;  // null if it was read whole
  MeshSet whole_;
};

}  // namespace navkiln
