#include "node_tables.hpp"

#include <algorithm>
#include <new>

namespace navkiln {

NodeTable::NodeTable(std::size_t size)
    : nodes_(static_cast<GridNode*>(std::calloc(size, sizeof(GridNode)))), size_(size) {
  if (!nodes_) throw std::bad_alloc();
}

std::uint32_t NodeTable::new_stamp() {
  stamp_ += 2;
  if (stamp_ != 0) return stamp_;
  std::fill_n(nodes_.get(), size_, GridNode{});
  return stamp_ = 2;
}

NodeTable NodeTables::borrow(std::size_t size) {
  NodeTable table;
  if (const std::lock_guard lock(mutex_); !idle_.empty()) {
    table = std::move(idle_.back());
    idle_.pop_back();
  }
  if (table.size() >= size) return table;
  return NodeTable(size + size / 16);  // with room for the edges that edits add
}

void NodeTables::give_back(NodeTable table) {
  const std::lock_guard lock(mutex_);
  idle_.push_back(std::move(table));
}

}  // namespace navkiln
