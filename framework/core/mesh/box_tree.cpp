#include "box_tree.hpp"

#include <algorithm>

namespace navkiln {

struct BoxTree::Item {
  Vec3 centre;
  std::uint32_t index = 0;
};

BoxTree::BoxTree(std::span<const Bounds> boxes) {
  std::vector<Item> items;
  items.reserve(boxes.size());
  for (std::uint32_t index = 0; index < boxes.size(); ++index) {
    const Bounds& box = boxes[index];
    if (box.empty()) continue;
    const Vec3 centre = lerp(box.low, box.high, 0.5);
    items.push_back({is_finite(centre) ? centre : Vec3{}, index});  // a NaN cannot be sorted
  }
  if (items.empty()) return;
  nodes_.reserve(2 * items.size() - 1);
  nodes_.emplace_back();
  build(0, items, boxes);
}

// Splits at the median, along the axis on which the centres are spread widest.
void BoxTree::build(std::uint32_t node, std::span<Item> items, std::span<const Bounds> boxes) {
  if (items.size() == 1) {
    nodes_[node] = {.box = boxes[items[0].index], .index = items[0].index, .leaf = true};
    return;
  }
  Bounds centres;
  for (const Item& item : items) centres.add(item.centre);
  const Vec3 spread = centres.size();
  double Vec3::* axis = spread.x >= spread.z ? &Vec3::x : &Vec3::z;
  if (spread.y > spread.*axis) axis = &Vec3::y;

  const std::size_t half = items.size() / 2;
  std::nth_element(items.begin(), items.begin() + half, items.end(),
                   [axis](const Item& a, const Item& b) {
                     return a.centre.*axis != b.centre.*axis ? a.centre.*axis < b.centre.*axis
                                                             : a.index < b.index;
                   });

  const auto children = static_cast<std::uint32_t>(nodes_.size());
  nodes_.resize(nodes_.size() + 2);
  build(children, items.first(half), boxes);
  build(children + 1, items.subspan(half), boxes);
  nodes_[node] = {.box = nodes_[children].box, .index = children};
  nodes_[node].box.add(nodes_[children + 1].box);
}

}  // namespace navkiln
