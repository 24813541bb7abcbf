#pragma once

#include <atomic>
#include <cstddef>
#include <list>
#include <memory>
#include <mutex>
#include <string>
#include <string_view>
#include <type_traits>
#include <unordered_map>

namespace navkiln::streaming {

// Bytes that count in a total for as long as it lives.
class Charge {
 public:
  using Total = std::shared_ptr<std::atomic<std::size_t>>;

  Charge() = default;
  Charge(Total total, std::size_t bytes) : total_(std::move(total)), bytes_(bytes) {
    *total_ += bytes;
  }
  Charge(Charge&&) noexcept = default;
  Charge& operator=(Charge&& other) noexcept {
    std::swap(total_, other.total_);
    std::swap(bytes_, other.bytes_);
    return *this;
  }
  ~Charge() {
    if (total_) *total_ -= bytes_;
  }

  [[nodiscard]] std::size_t bytes() const { return bytes_; }

 private:
  Total total_;
  std::size_t bytes_ = 0;
};

// Names a thing in the cache by who made it and all that it was made from.
class CacheKey {
 public:
  enum class Kind : char { tile, stored_ways, measured_ways, window };

  CacheKey(const void* owner, Kind kind) { add(owner).add(kind); }

  template <class Plain>
    requires std::is_trivially_copyable_v<Plain>
  CacheKey& add(const Plain& value) {
    bytes_.append(reinterpret_cast<const char*>(&value), sizeof(Plain));
    return *this;
  }
  CacheKey& add_all(const auto& values) {
    add(values.size());
    for (const auto& value : values) add(value);
    return *this;
  }

 private:
  friend class TileCache;

  std::string bytes_;
};

// Keeps what was read or worked out, and lets go of what was used longest ago to stay within a
// budget. Each thing carries its own `Charge`, so it counts for as long as anyone holds it. Any
// thread may use it.
class TileCache {
 public:
  explicit TileCache(std::size_t budget) : budget_(budget) {}

  [[nodiscard]] std::size_t budget() const { return budget_; }
  [[nodiscard]] std::size_t held() const { return *held_; }
  [[nodiscard]] std::size_t most_held() const;

  // Makes room for so many bytes, as far as the cache can.
  [[nodiscard]] Charge charge(std::size_t bytes) const;

  // Two threads may make the same thing at once, so that neither waits for the other.
  template <class Make>
  auto get(const CacheKey& key, const Make& make) const {
    using Thing = const typename decltype(make())::element_type;
    std::shared_ptr<const void> found = find(key);
    return std::static_pointer_cast<Thing>(found ? std::move(found) : keep(key, make()));
  }

  void forget_all_of(const void* owner) const;

 private:
  struct Entry {
    std::string key;
    std::shared_ptr<const void> thing;
    Charge charge;
  };

  [[nodiscard]] std::shared_ptr<const void> find(const CacheKey& key) const;
  std::shared_ptr<const void> keep(const CacheKey& key, std::shared_ptr<const void> thing) const;

  std::size_t budget_;
  Charge::Total held_ = std::make_shared<std::atomic<std::size_t>>(0);
  mutable std::mutex mutex_;
  mutable std::size_t most_held_ = 0;
  mutable std::list<Entry> entries_;  // the last that was used comes first
  mutable std::unordered_map<std::string_view, std::list<Entry>::iterator> by_key_;
};

}  // namespace navkiln::streaming
