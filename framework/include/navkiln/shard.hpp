#pragma once

namespace navkiln {

// One of `count` shares of a bake or a study.
struct Shard {
  int index = 0;  // from 0
  int count = 1;

  bool operator==(const Shard&) const = default;
};

}  // namespace navkiln
