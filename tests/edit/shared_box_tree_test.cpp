#include "shared_box_tree.hpp"

#include <gmock/gmock.h>

#include <map>

#include "random.hpp"
#include "support/seed.hpp"

namespace navkiln::test {
namespace {

struct Boxes {
  carving::SharedBoxTree<std::uint64_t> tree{1};
  std::map<std::uint64_t, Bounds> plain;

  void expect_same_in(const Bounds& region) const {
    std::vector<std::uint64_t> found;
    tree.for_each_touching(region, [&](std::uint64_t id) { found.push_back(id); });
    std::ranges::sort(found);
    std::vector<std::uint64_t> expected;
    for (const auto& [id, box] : plain) {
      if (box.touches(region)) expected.push_back(id);
    }
    EXPECT_EQ(found, expected);
  }
};

TEST(SharedBoxTree, FindsWhatAListFindsAndLeavesOlderCopiesAsTheyWere) {
  levels::Random random(seed_from(1));
  const auto any_box = [&] {
    const Vec3 centre{random.between(-30, 30), random.between(0, 9), random.between(-30, 30)};
    return Bounds{centre, centre}.grown({random.between(0, 9), 1, random.between(0, 9)});
  };
  std::vector<Boxes> versions(1);
  for (int step = 0; step < 300; ++step) {
    Boxes next = versions.back();
    for (int change = 0; change < 3; ++change) {
      const std::uint64_t id = random.below(200);
      const auto [place, is_new] = next.plain.try_emplace(id, any_box());
      if (is_new) {
        next.tree.insert(place->second, id, std::make_shared<std::uint64_t>(id));
      } else {
        next.tree.erase(place->second, id);
        next.plain.erase(place);
      }
    }
    versions.push_back(std::move(next));
  }
  for (const Boxes& version : versions) version.expect_same_in(any_box());
}

}  // namespace
}  // namespace navkiln::test
