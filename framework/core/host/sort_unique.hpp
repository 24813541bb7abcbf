#pragma once

#include <algorithm>
#include <functional>

namespace navkiln {

template <class List, class Key = std::identity>
void sort_unique(List& list, const Key& key = {}) {
  std::ranges::sort(list, {}, key);
  list.erase(std::ranges::unique(list, {}, key).begin(), list.end());
}

}  // namespace navkiln
