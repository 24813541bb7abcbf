#pragma once

#include <cstdint>
#include <memory>
#include <navkiln/geometry.hpp>
#include <navkiln/id.hpp>
#include <navkiln/kit/pool.hpp>
#include <navkiln/kit/search/zeroed_table.hpp>

namespace navkiln::kit {

using NodeId = Id<struct SearchNodeTag>;

// The costs and parents of one search's nodes. Each entry is stamped with the search that wrote it,
// so a new search clears nothing.
class NodeTable {
 public:
  // Starts a search, in which no node is reached.
  void begin(std::size_t node_count) {
    open_stamp_ += 2;
    if (node_count <= entries_.size() && open_stamp_ != 0) return;
    entries_.renew(node_count);
    open_stamp_ = 2;
  }

  // Of the best way known from the start. Infinity until the node is reached.
  [[nodiscard]] double cost(NodeId node) const {
    return at(node).stamp >= open_stamp_ ? at(node).cost : infinity;
  }
  [[nodiscard]] NodeId parent(NodeId node) const { return at(node).parent; }  // of a reached node
  [[nodiscard]] bool is_closed(NodeId node) const { return at(node).stamp == open_stamp_ + 1; }

  // Notes a way to a node, and opens it.
  void reach(NodeId node, NodeId parent, double cost) { at(node) = {cost, parent, open_stamp_}; }

  // False if it was not open, as for an outdated entry of the open list.
  bool close(NodeId node) {
    if (at(node).stamp != open_stamp_) return false;
    ++at(node).stamp;
    return true;
  }

 private:
  struct Entry {
    double cost;
    NodeId parent;
    std::uint32_t stamp;
  };

  [[nodiscard]] Entry& at(NodeId node) const { return entries_[node.value]; }

  ZeroedTable<Entry> entries_;
  std::uint32_t open_stamp_ = 0;  // even; the next number means "closed"
};

// Lends tables to searches on any thread. A planner with one of these holds as many tables as it
// has had searches at once, not one for each thread and version of the mesh.
class NodeTablePool {
 public:
  // A table until the end of the scope.
  class Loan {
   public:
    explicit Loan(NodeTablePool& pool)
        : table_(pool.tables_.lend([] { return std::make_unique<NodeTable>(); })) {}

    NodeTable& table() { return *table_; }

   private:
    Pool<NodeTable>::Loan table_;
  };

 private:
  Pool<NodeTable> tables_;
};

}  // namespace navkiln::kit
