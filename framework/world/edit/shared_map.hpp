#pragma once

#include <algorithm>
#include <cstddef>
#include <functional>
#include <memory>
#include <utility>
#include <vector>

namespace navkiln::carving {

// A hash trie whose copies share their nodes, so copying is free and a change copies one short
// path. A copy may be changed only while the map that it was copied from is alive.
template <class Key, class Value>
class SharedMap {
 public:
  using Pointer = std::shared_ptr<const Value>;

  [[nodiscard]] bool empty() const { return root_ == nullptr; }

  // Null if there is none.
  [[nodiscard]] const Value* find(const Key& key) const {
    const Pointer* value = place_of(key);
    return value != nullptr ? value->get() : nullptr;
  }

  // There must be one.
  [[nodiscard]] const Pointer& at(const Key& key) const { return *place_of(key); }

  // A null value erases the key.
  void set(const Key& key, Pointer value) { set_below(root_, 1, key, std::move(value)); }

  // Calls `visit(value)`, in no particular order.
  template <class Visit>
  void for_each(const Visit& visit) const {
    visit_below(root_.get(), visit);
  }

 private:
  static constexpr std::size_t branches = 8;
  static constexpr std::size_t most_items = 8;
  static constexpr std::size_t deepest = std::size_t{1} << 30;

  struct Node;
  using Branch = std::shared_ptr<Node>;
  struct Node {
    std::vector<std::pair<Key, Pointer>> items;  // of a leaf
    std::vector<Branch> children;
  };

  static std::size_t hash_of(const Key& key) { return std::hash<Key>{}(key); }

  [[nodiscard]] const Pointer* place_of(const Key& key) const {
    const Node* node = root_.get();
    for (std::size_t hash = hash_of(key); node != nullptr && !node->children.empty();
         hash /= branches) {
      node = node->children[hash % branches].get();
    }
    if (node == nullptr) return nullptr;
    for (const auto& [other, value] : node->items) {
      if (other == key) return &value;
    }
    return nullptr;
  }

  // A leaf gets room for all the items that it can have.
  static Branch copy_of(const Node* node) {
    Branch copy = std::make_shared<Node>();
    if (node == nullptr || node->children.empty()) copy->items.reserve(most_items + 1);
    if (node != nullptr) *copy = *node;
    return copy;
  }

  // `place` is the value of the hash's digit that chooses among this node's children.
  static void set_below(Branch& node, std::size_t place, const Key& key, Pointer value) {
    if (node.use_count() != 1) node = copy_of(node.get());
    auto& [items, children] = *node;
    if (children.empty()) {
      const auto old = std::ranges::find(items, key, &std::pair<Key, Pointer>::first);
      if (old == items.end()) {
        if (value) items.emplace_back(key, std::move(value));
      } else if (value) {
        old->second = std::move(value);
      } else {
        items.erase(old);
      }
      if (items.size() > most_items && place < deepest) {
        children.resize(branches);
        for (auto& [moved, item] : std::exchange(items, {})) {
          set_below(node, place, moved, std::move(item));
        }
      }
    } else {
      set_below(children[hash_of(key) / place % branches], place * branches, key, std::move(value));
    }
    const auto is_null = [](const Branch& child) { return child == nullptr; };
    if (items.empty() && std::all_of(children.begin(), children.end(), is_null)) node.reset();
  }

  template <class Visit>
  static void visit_below(const Node* node, const Visit& visit) {
    if (node == nullptr) return;
    for (const auto& item : node->items) visit(*item.second);
    for (const Branch& child : node->children) visit_below(child.get(), visit);
  }

  Branch root_;
};

}  // namespace navkiln::carving
