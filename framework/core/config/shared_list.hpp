#pragma once

#include <initializer_list>
#include <memory>
#include <vector>

namespace navkiln {

// A list whose copies share their items until one of them is changed.
template <class T>
class SharedList {
 public:
  SharedList() = default;
  SharedList(std::initializer_list<T> items) : items_(std::make_shared<std::vector<T>>(items)) {}

  [[nodiscard]] const std::vector<T>& items() const {
    static const std::vector<T> none;
    return items_ ? *items_ : none;
  }

  // To change them. The reference is good until the list is next copied.
  std::vector<T>& own() {
    if (items_.use_count() != 1) items_ = std::make_shared<std::vector<T>>(items());
    return *items_;
  }

  [[nodiscard]] auto begin() const { return items().begin(); }
  [[nodiscard]] auto end() const { return items().end(); }
  [[nodiscard]] std::size_t size() const { return items().size(); }
  [[nodiscard]] bool empty() const { return items().empty(); }

 private:
  std::shared_ptr<std::vector<T>> items_;
};

}  // namespace navkiln
