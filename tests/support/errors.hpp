#pragma once

#include <gtest/gtest.h>

#include <navkiln/error.hpp>
#include <string>

namespace navkiln::test {

// The message of the `Error` that `work` throws.
template <class Work>
std::string error_of(const Work& work) {
  try {
    work();
  } catch (const Error& error) {
    return error.what();
  }
  return "nothing was thrown";
}

}  // namespace navkiln::test

#define EXPECT_SAYS(text, part) EXPECT_PRED_FORMAT2(testing::IsSubstring, part, text)
