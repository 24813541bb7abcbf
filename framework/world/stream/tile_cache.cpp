#include "tile_cache.hpp"

#include <algorithm>

namespace navkiln::streaming {

std::size_t TileCache::most_held() const {
  const std::lock_guard lock(mutex_);
  return most_held_;
}

// Things end under the lock, since only then does their charge go.
Charge TileCache::charge(std::size_t bytes) const {
  const std::lock_guard lock(mutex_);
  while (*held_ + bytes > budget_ && !entries_.empty()) {
    by_key_.erase(entries_.back().key);
    entries_.pop_back();
  }
  Charge charge(held_, bytes);
  most_held_ = std::max<std::size_t>(most_held_, *held_);
  return charge;
}

std::shared_ptr<const void> TileCache::find(const CacheKey& key) const {
  const std::lock_guard lock(mutex_);
  const auto found = by_key_.find(key.bytes_);
  if (found == by_key_.end()) return nullptr;
  entries_.splice(entries_.begin(), entries_, found->second);
  return found->second->thing;
}

std::shared_ptr<const void> TileCache::keep(const CacheKey& key,
                                            std::shared_ptr<const void> thing) const {
  constexpr std::size_t bookkeeping = 192;
  Charge own = charge(bookkeeping + key.bytes_.size());
  const std::lock_guard lock(mutex_);
  if (const auto rival = by_key_.find(key.bytes_); rival != by_key_.end()) {
    return rival->second->thing;
  }
  entries_.push_front({key.bytes_, thing, std::move(own)});
  by_key_.emplace(entries_.front().key, entries_.begin());
  return thing;
}

void TileCache::forget_all_of(const void* owner) const {
  const CacheKey any(owner, {});
  const std::string_view prefix(any.bytes_.data(), sizeof(owner));
  const std::lock_guard lock(mutex_);
  entries_.remove_if([&](const Entry& entry) {
    return entry.key.starts_with(prefix) && by_key_.erase(entry.key);
  });
}

}  // namespace navkiln::streaming
