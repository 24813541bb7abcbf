#pragma once

#include <navkiln/export.hpp>
#include <stdexcept>
#include <string>

namespace navkiln {

// Bad input. The message says where and what, and its second line how to mend it.
class NAVKILN_EXPORT Error : public std::runtime_error {
 public:
  explicit Error(const std::string& problem, const std::string& remedy = {})
      : std::runtime_error(remedy.empty() ? problem : problem + "\n" + remedy) {}
};

// A plugin threw, or broke its stage's contract. The input is not at fault.
class NAVKILN_EXPORT PluginError : public Error {
 public:
  using Error::Error;
};

// The caller asked for the work to stop.
class NAVKILN_EXPORT Cancelled : public Error {
 public:
  Cancelled() : Error("cancelled") {}
};

}  // namespace navkiln
