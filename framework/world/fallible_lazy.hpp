#pragma once

#include <exception>
#include <navkiln/preparing.hpp>
#include <optional>

#include "sharing.hpp"

namespace navkiln {

// A `Lazy` value that may take minutes to fail, and so keeps its failure and throws that again.
// It starts anew only if it was cancelled, or has since got the memory that it lacked.
template <class T>
class FallibleLazy {
 public:
  template <class Make>
  const T& get(const PrepareOptions& options, const Make& make) const {
    return value_.get([&] {
      if (failure_ && !has_room_now(options)) std::rethrow_exception(failure_);
      try {
        return make();
      } catch (const Cancelled&) {
        throw;
      } catch (const OverMemoryLimit& shortage) {
        remember_failure(shortage.needed);
        throw;
      } catch (...) {
        remember_failure(std::nullopt);
        throw;
      }
    });
  }

  // Null until it has succeeded. It never waits.
  [[nodiscard]] const T* find() const { return value_.find(); }

 private:
  void remember_failure(std::optional<std::size_t> needed_bytes) const {
    failure_ = std::current_exception();
    needed_bytes_ = needed_bytes;
  }

  [[nodiscard]] bool has_room_now(const PrepareOptions& options) const {
    return needed_bytes_ && (!options.memory || options.memory->left() >= *needed_bytes_);
  }

  Lazy<T> value_;
  mutable std::exception_ptr failure_;  // these are under the lock of `value_`
  mutable std::optional<std::size_t> needed_bytes_;
};

}  // namespace navkiln
