// What `path` and `info` say leads to the cure.
#include <fmt/core.h>
#include <gtest/gtest.h>

#include <nlohmann/json.hpp>

#include "support/errors.hpp"
#include "support/meshes.hpp"
#include "support/shell.hpp"

namespace navkiln::test {
namespace {

using Json = nlohmann::json;

class Messages : public Shell {
 protected:
  // A hall, a room 1.5 from it, and a loft over the hall.
  void SetUp() override {
    set_of(mesh_of({rectangle(0, 0, 10, 10), rectangle(11.5, 4, 20, 6), rectangle(2, 2, 8, 8, 5)}))
        .save(dir / "a.navkiln");
  }

  Json json_of(const std::string& words) {
    run("navkiln " + words + " --json 2>/dev/null");
    return Json::parse(output);
  }
};

TEST_F(Messages, AFailedPathSaysWhereItsGapIs) {
  const std::string path = "path a.navkiln --from 1,0,1 --to 19,0,5";
  EXPECT_EQ(run("navkiln " + path), 1);
  EXPECT_SAYS(output, "the narrowest gap is 1.5 wide, from 10,0,5 to 11.5,0,5");
  for (const char* more : {"", " --partial"}) {
    EXPECT_EQ(json_of(path + more)["gap"],
              Json::parse(R"({"from": [10,0,5], "to": [11.5,0,5], "width": 1.5})"));
  }
  EXPECT_EQ(run("navkiln path a.navkiln --from 1,0,1 --to 5,5,5"), 1);
  EXPECT_SAYS(output, "5 wide (0 across and 5 up)");
}

TEST_F(Messages, ItsPictureShowsTheEndsTheIslandsAndTheGap) {
  EXPECT_EQ(run("navkiln path a.navkiln --from 1,0,1 --to 19,0,5 -o a.svg"), 1);
  for (const char* part : {">start<", ">goal<", "the start's island", "the goal's island",
                           "narrowest gap: 1.5 across", "stroke=\"#d600aa\""}) {
    EXPECT_SAYS(read_text(dir / "a.svg"), part);
  }
  EXPECT_EQ(run("navkiln path a.navkiln --from 1,0,1 --to 1e9,0,5 -o a.svg"), 1);
  EXPECT_SAYS(read_text(dir / "a.svg"), "off the mesh");
}

TEST_F(Messages, RowsKeepTheirNamesWithTheirReasonsAndSnaps) {
  dir.write("spawns.csv",
            "name,x1,y1,z1,x2,y2,z2\nred,1,0,1,3,0,9\nin_air,1,0,1,9,1.5,9\n"
            "blue,1,0,1,21,0,5\nvoid,1,0,1,80,0,5\n");
  const std::string path = "path a.navkiln --queries spawns.csv --require-all";
  EXPECT_EQ(run("navkiln " + path), 1);
  for (const char* part :
       {"2 points\nquery 2 (in_air): ok", "the goal snapped 1.5, to 9,0,9",
        "query 3 (blue): unreachable", "different islands", "the goal snapped 1, to 20,0,5",
        "no path for 2 of 4", "query 4 (void): the goal 80,0,5 is off the mesh"}) {
    EXPECT_SAYS(output, part);
  }
  const Json rows = json_of(path)["results"];
  EXPECT_EQ(rows[2]["name"], "blue");
  EXPECT_EQ(rows[2]["snapped"], Json::parse("[0, 1]"));
  EXPECT_EQ(rows[2]["ends"], Json::parse("[[1,0,1], [20,0,5]]"));
  EXPECT_SAYS(rows[3]["reason"].get<std::string>(), "off the mesh");
  EXPECT_EQ(json_of(path + " --cell-centres")["results"][0]["name"], "red");
}

TEST_F(Messages, TagsAreAvoidedRequiredListedAndDrawn) {
  NavMesh mesh = mesh_of({rectangle(0, 0, 4, 4), rectangle(4, 0, 6, 4), rectangle(6, 0, 9, 4),
                          rectangle(9, 0, 12, 4, 0, "mud")});
  mesh.polygons[PolygonId(1)].area = mesh.add_area("ground", {"fire", "locked"});
  set_of(mesh).save(dir / "a.navkiln");
  const std::string path = "navkiln path a.navkiln --from 1,0,1 --to 8,0,1 ";
  EXPECT_EQ(run(path + "--avoid 'cold, locked' -o a.svg"), 1);
  EXPECT_SAYS(output, "its tags rule out");
  EXPECT_SAYS(output, "gap is 2 wide");
  const std::string picture = read_text(dir / "a.svg");
  EXPECT_SAYS(picture, "hatched: fire + locked");
  EXPECT_SAYS(picture, ">ground<");
  EXPECT_EQ(picture.find(">ground<"), picture.rfind(">ground<"));

  EXPECT_EQ(run(path + "--require fire --require locked --snap 0,1"), 1);
  EXPECT_SAYS(output, "lacks the tag \"fire\"");
  EXPECT_EQ(run(path + "--avoid fire,"), 2);
  EXPECT_EQ(json_of("info a.navkiln")["tags"], Json::parse(R"(["fire", "locked"])"));

  dir.write("q.csv", "1,0,1,8,0,1\n1,0,1,2,0,1\n");
  EXPECT_EQ(run("navkiln path a.navkiln --queries q.csv --avoid lokced"), 0);
  EXPECT_SAYS(output, "did you mean \"locked\"");
  EXPECT_EQ(output.find("lokced"), output.rfind("lokced"));
}

TEST_F(Messages, InfoGivesAPointOnEachIsland) {
  // The ring's middle is on another island, and the sliver is thinner than two decimals.
  set_of(mesh_of({{{{0, 0, 0}, {3, 0, 3}, {6, 0, 3}, {9, 0, 0}}},
                  {{{0, 0, 9}, {3, 0, 6}, {3, 0, 3}, {0, 0, 0}}},
                  {{{9, 0, 9}, {6, 0, 6}, {3, 0, 6}, {0, 0, 9}}},
                  {{{9, 0, 0}, {6, 0, 3}, {6, 0, 6}, {9, 0, 9}}},
                  rectangle(4, 4, 5, 5),
                  rectangle(9.0001, 0, 9.0003, 9)}))
      .save(dir / "a.navkiln");
  const Json points = json_of("info a.navkiln")["island_points"];
  ASSERT_EQ(points.size(), 3);
  EXPECT_EQ(points[1], Json::parse("[4.5, 0, 4.5]"));
  for (std::size_t i = 0; i < points.size(); ++i) {
    const Json path = json_of(fmt::format("path a.navkiln --from {} --to {}", points[i].dump(),
                                          points[(i + 1) % points.size()].dump()));
    EXPECT_EQ(path["status"], "unreachable");
    EXPECT_EQ(path["snapped"], Json::parse("[0, 0]"));
  }
  EXPECT_EQ(run("navkiln info a.navkiln"), 0);
  EXPECT_SAYS(output, "area 1.0 at 4.5,0,4.5");
}

TEST_F(Messages, InfoListsTheNamesOfALevelThatAConfigCanMatch) {
  dir.write("a.obj",
            "o Floor\nusemtl stone\nv 0 0 0\nv 0 0 9\nv 9 0 9\nv 9 0 0\nf 1 2 3 4\n"
            "o Door leaf\nv 4 0 0\nv 4 2 0\nv 4 0 9\nf 5 6 7\n");
  const Json objects =
      json_of("info a.obj --set input.exclude=Floor --set input.scale=2")["objects"];
  EXPECT_EQ(objects, Json::parse(R"([
      {"name": "Door leaf", "triangles": 1, "bounds": [[8,0,0], [8,4,18]]},
      {"name": "Floor", "triangles": 2, "bounds": [[0,0,0], [18,0,18]]},
      {"name": "stone", "triangles": 3, "bounds": [[0,0,0], [18,4,18]]}])"));
  EXPECT_EQ(run("navkiln info a.obj"), 0);
  EXPECT_SAYS(output, "\"Door leaf\": 1 triangle");
}

}  // namespace
}  // namespace navkiln::test
