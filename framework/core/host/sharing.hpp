#pragma once

#include <atomic>
#include <cstdint>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string>

// What lets threads share objects that are const.
namespace navkiln {

// A number above 0 that the process has not given out before.
inline std::uint64_t new_serial() {
  static std::atomic<std::uint64_t> last = 0;
  return ++last;
}

// A value that the first thread to need it makes. If that throws, the next one tries again.
template <class T>
class Lazy {
 public:
  template <class Make>
  const T& get(const Make& make) const {
    if (!ready_.load(std::memory_order_acquire)) {
      const std::lock_guard lock(mutex_);
      if (!value_) value_.emplace(make());
      ready_.store(true, std::memory_order_release);
    }
    return *value_;
  }

  // Null until it is made. It never waits.
  [[nodiscard]] const T* find() const {
    return ready_.load(std::memory_order_acquire) ? &*value_ : nullptr;
  }

 private:
  mutable std::atomic<bool> ready_ = false;
  mutable std::mutex mutex_;
  mutable std::optional<T> value_;
};

// Such a value for each name. Making one holds up none of the others.
template <class LazyValue>
class ByName {
 public:
  const LazyValue& operator[](const std::string& name) const {
    const std::lock_guard lock(mutex_);
    return values_[name];
  }

  [[nodiscard]] bool contains(const std::string& name) const {
    const std::lock_guard lock(mutex_);
    return values_.contains(name);
  }

 private:
  mutable std::mutex mutex_;
  mutable std::map<std::string, LazyValue> values_;
};

}  // namespace navkiln
