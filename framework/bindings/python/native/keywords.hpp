#pragma once

#include <navkiln/queries.hpp>

#include "conversions.hpp"
#include "names.hpp"

namespace navkiln::python {

// Reads a call's keyword arguments into a struct of options. None leaves an option as it is.
class Keywords {
 public:
  explicit Keywords(py::dict given) : given_(std::move(given)) {}

  template <class Option>
  Keywords& take(const char* name, Option& option) {
    if (given_.empty()) return *this;
    known_.emplace_back(name);
    if (!given_.contains(name) || given_[name].is_none()) return *this;
    try {
      read(given_[name], option);
    } catch (const py::cast_error&) {
      refuse_value(name);
    }
    return *this;
  }

  template <class Options>
  Keywords& take_bans(Options& options) {
    return take("costs", options.costs)
        .take("avoid", options.avoid)
        .take("require", options.require);
  }

  template <class Options>
  Keywords& take_snap_and_bans(Options& options) {
    return take("snap", options.snap).take_bans(options);
  }

  // Raises a `TypeError` for one that was not taken.
  void finish() const;

 private:
  template <class Option>
  static void read(py::handle value, Option& option) {
    option = value.cast<Option>();
  }
  static void read(py::handle value, Tags& tags);
  static void read(py::handle value, std::optional<Snap>& snap);

  [[noreturn]] void refuse_value(const char* name) const;

  py::dict given_;
  Names known_;
};

QueryOptions query_options(const py::dict& given);
PathOptions path_options(const py::dict& given);
NearestOptions nearest_options(const py::dict& given);

}  // namespace navkiln::python
