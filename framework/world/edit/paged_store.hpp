#pragma once

#include <algorithm>
#include <array>
#include <memory>
#include <navkiln/paged.hpp>
#include <vector>

#include "shared_map.hpp"

namespace navkiln::carving {

// The pages behind one table of a version. They are the original's until they are written to.
// Copies share them, and each copy must be sealed before it is copied in turn. `Same` compares
// items.
template <class IdType, class T, class Same>
class PagedStore {
 public:
  explicit PagedStore(Paged<IdType, T> original) : original_(original), size_(original.size()) {
    for (std::uint32_t page = 0; page < pages_for(size_); ++page) pages_.push_back(unwritten(page));
  }

  // Most changes add a page or two, which would otherwise copy the whole list a second time.
  PagedStore(const PagedStore& other)
      : original_(other.original_), size_(other.size_), owned_(other.owned_) {
    constexpr std::size_t spare_pages = 8;
    if (!other.pages_.empty()) pages_.reserve(other.pages_.size() + spare_pages);
    pages_ = other.pages_;
  }
  PagedStore(PagedStore&&) noexcept = default;
  PagedStore& operator=(const PagedStore&) = delete;
  PagedStore& operator=(PagedStore&&) noexcept = default;
  ~PagedStore() = default;

  [[nodiscard]] Paged<IdType, T> view() const { return {pages_.data(), size_}; }
  [[nodiscard]] std::uint32_t size() const { return size_; }
  const T& operator[](IdType id) const { return view()[id]; }

  T& write(IdType id) {
    const std::uint32_t page = id.value / page_size;
    if (page != last_written_) own(page);
    return const_cast<T&>(pages_[page][id.value % page_size]);  // a copy that is not yet shared
  }

  // New items are blank, if those that were given up were left blank.
  void grow_to(std::uint32_t size) {
    if (size <= size_) return;
    if (size_ == original_.size() && size_ % page_size != 0) own(size_ / page_size);
    pages_.resize(pages_for(size), blank.data());
    size_ = size;
  }

  // Ends a change, with that many items. Pages that are as they first were are given back.
  void seal(std::uint32_t size) {
    grow_to(size);
    size = std::max(size, original_.size());
    if (size < size_ && size == original_.size() && size % page_size != 0) own(size / page_size);
    for (std::uint32_t page = pages_for(size); page < pages_.size(); ++page) give_back(page);
    pages_.resize(pages_for(size));
    size_ = size;
    last_written_ = IdType::none;
    for (const std::uint32_t page : std::exchange(written_, {})) {
      if (page < pages_.size() && is_original(page)) give_back(page);
    }
  }

 private:
  static constexpr std::uint32_t page_size = Paged<IdType, T>::page_size;
  static inline const std::array<T, page_size> blank{};

  // A copy of `count` items, and then blanks. The union keeps them from being set twice.
  struct Page {
    Page(const T* first, std::uint32_t count) {
      T* const rest = std::uninitialized_copy_n(first, count, items.data());
      std::uninitialized_value_construct_n(rest, page_size - count);
    }

    union {
      std::array<T, page_size> items;
    };
  };

  static std::uint32_t pages_for(std::uint32_t size) { return (size + page_size - 1) / page_size; }

  // How many of the first `size` items lie in a page.
  static std::uint32_t share_of(std::uint32_t page, std::uint32_t size) {
    return std::min(size - std::min(size, page * page_size), page_size);
  }

  [[nodiscard]] const T* unwritten(std::uint32_t page) const {
    const IdType first(page * page_size);
    return original_.holds(first) ? &original_[first] : blank.data();
  }

  [[nodiscard]] bool is_original(std::uint32_t page) const {
    const std::uint32_t count = share_of(page, size_);
    return count == share_of(page, original_.size()) &&
           std::equal(pages_[page], pages_[page] + count, unwritten(page), Same{});
  }

  void give_back(std::uint32_t page) {
    if (pages_[page] == unwritten(page)) return;
    pages_[page] = unwritten(page);
    owned_.set(page, nullptr);
  }

  void own(std::uint32_t page) {
    last_written_ = page;
    if (written_.empty()) written_.reserve(8);
    const auto place = std::lower_bound(written_.begin(), written_.end(), page);
    if (place == written_.end() || *place != page) {
      written_.insert(place, page);
      auto copy = std::make_shared<Page>(pages_[page], share_of(page, size_));
      pages_[page] = copy->items.data();
      owned_.set(page, std::move(copy));
    }
  }

  Paged<IdType, T> original_;
  std::uint32_t size_;
  std::vector<const T*> pages_;
  SharedMap<std::uint32_t, Page> owned_;
  std::vector<std::uint32_t> written_;  // since it was sealed, in order
  std::uint32_t last_written_ = IdType::none;
};

}  // namespace navkiln::carving
