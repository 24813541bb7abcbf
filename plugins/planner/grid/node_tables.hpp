#pragma once

#include <cstdint>
#include <cstdlib>
#include <memory>
#include <mutex>
#include <navkiln/id.hpp>
#include <vector>

namespace navkiln {

// The samples, then the mesh's edges, each of which stands for having just crossed it.
using GridNodeId = Id<struct GridNodeTag>;

struct GridNode {
  double cost;          // from the start
  GridNodeId parent;    // none: the start
  std::uint32_t stamp;  // from an earlier search, or this one's "open" or "closed"
};

// The nodes of one search at a time, on any lattice that is small enough. The system supplies its
// pages only as searches touch them.
class NodeTable {
 public:
  NodeTable() = default;
  explicit NodeTable(std::size_t size);

  [[nodiscard]] std::size_t size() const { return size_; }
  GridNode& operator[](GridNodeId id) const { return nodes_.get()[id.value]; }

  // An even stamp above all in the table, for "open". The next number means "closed".
  std::uint32_t new_stamp();

 private:
  struct Free {
    void operator()(GridNode* nodes) const { std::free(nodes); }
  };

  std::unique_ptr<GridNode, Free> nodes_;
  std::size_t size_ = 0;
  std::uint32_t stamp_ = 0;
};

// A table is half as large as its lattice. So the lattices of all versions share as many as there
// are searches at once, rather than keep one for each thread.
class NodeTables {
 public:
  NodeTable borrow(std::size_t size);
  void give_back(NodeTable table);

 private:
  std::mutex mutex_;
  std::vector<NodeTable> idle_;
};

}  // namespace navkiln
