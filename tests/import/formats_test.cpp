#include <filesystem>
#include <sstream>

#include <navkiln/export_mesh.hpp>
#include "import/importing.hpp"
#include "support/meshes.hpp"

namespace navkiln::test {
namespace {

namespace fs = std::filesystem;

std::string replaced(std::string text, const std::string& old_part, const std::string& new_part) {
  for (auto at = text.find(old_part); at != std::string::npos;
       at = text.find(old_part, at + new_part.size())) {
    text.replace(at, old_part.size(), new_part);
  }
  return text;
}

class Formats : public testing::Test {
 protected:
  Imported read(const std::string& name, const std::string& content,
                const std::vector<std::string>& assignments = {}) {
    return Imported(import_file(dir.write(name, content), config_with(assignments)));
  }
  std::string refusal(const std::string& name, const std::string& content) {
    return error_of([&] { read(name, content); });
  }
  Imported there_and_back(const MeshSet& meshes, const std::string& name,
                          const std::vector<std::string>& assignments = {}) {
    export_mesh(*meshes.mesh(), meshes.frame, dir / name, config_with(assignments));
    return Imported(import_file(dir / name));
  }

  ScratchDir dir;
};

constexpr const char* unity_json = R"({"vertices": [[0,0,0], [0,0,4.5], [4,0,4.5], [4,0,0]],
"indices": [0,1,2, 0,2,3],
"areas": [3,3],
"agent": {"name": "Ogre", "radius": 1, "height": 3, "climb": 1, "slope": 30},
"area_types": [{"index": 2, "name": "Jump", "cost": 2}, {"index": 3, "name": "Mud", "cost": 5}],
"links": [{"name": "hop", "from": [1,0,1], "to": [3,0,3], "both_ways": false, "area": 2, "cost": null}]})";

// Two squares side by side.
constexpr const char* mesh_v2 =
    "mesh\n2\n6 2\n0 0 2 0 -1\n1 0 3 1 0 -1\n2.5 0 2 1 -1\n2.5 1 2 1 -1\n1 1 3 0 1 -1\n0 1 2 0 -1\n"
    "4 0 1 4 5 -1 -1 1 -1\n4 1 2 3 4 0 -1 -1 -1\n";

TEST_F(Formats, UnityJsonBringsItsAgentAreasCostsAndLinks) {
  const Imported result = read("a.json", unity_json, {"agent.slope=20"});
  EXPECT_EQ(result.mesh().area_name(PolygonId(0)), "Mud");
  EXPECT_EQ(result.mesh().agent.radius, 1);
  EXPECT_EQ(result.mesh().agent.slope, 20);
  EXPECT_EQ(result.mesh().links.at(0), (Link{"hop", {1, 0, 1}, {3, 0, 3}, false, "Jump"}));
  EXPECT_DOUBLE_EQ(World(result.meshes).find_path({1, 0, 1}, {3, 0, 1}).cost, 10);

  const Imported dearer = read("a.json", unity_json, {"costs.Mud=7"});
  EXPECT_DOUBLE_EQ(World(dearer.meshes).find_path({1, 0, 1}, {3, 0, 1}).cost, 14);
  EXPECT_TRUE(dearer.warnings.empty());
}

Path across_the_gap(const Imported& unity, const Costs& costs = {}) {
  return World(unity.meshes).find_path({3, 0, 2}, {9, 0, 2}, {.costs = costs});
}

TEST_F(Formats, UnityTakesNoLinkThatIsNotWalkableOrNotActivated) {
  const std::string shut = read_text(source_dir() / "tests/faults/formats/u_notwalkable.json");
  for (const std::string& text :
       {shut, replaced(shut, "area_types", "other"),
        replaced(shut, "\"area\": 1", R"("area": "Not Walkable")"),
        replaced(shut, "\"area\": 1", R"("area": 2, "activated": false)")}) {
    const Imported result = read("a.json", text);
    EXPECT_EQ(across_the_gap(result).status, PathStatus::unreachable) << text;
    EXPECT_SAYS(result.warnings.at(0), "this link is left out");
  }
  EXPECT_TRUE(across_the_gap(read("a.json", replaced(shut, "Not Walkable", "Rope"))));
}

TEST_F(Formats, UnitysCostOverrideReplacesTheAreasCost) {
  const std::string text = read_text(source_dir() / "tests/faults/formats/u_override.json");
  const Imported result = read("a.json", text);
  EXPECT_DOUBLE_EQ(across_the_gap(result).cost, 18);
  EXPECT_DOUBLE_EQ(across_the_gap(result, {{"Jump", 7}}).cost, 18);
  EXPECT_DOUBLE_EQ(across_the_gap(read("a.json", text, {"costs.Jump=7"})).cost, 18);
  EXPECT_DOUBLE_EQ(across_the_gap(there_and_back(result.meshes, "b.json")).cost, 18);
  EXPECT_FALSE(across_the_gap(result, {{"Jump", infinity}}));
  EXPECT_DOUBLE_EQ(across_the_gap(read("a.json", replaced(text, "18", "null"))).cost, 12);
}

TEST_F(Formats, JsonKeepsTagsUserIdsAndWhetherALinkIsBlockable) {
  NavMesh mesh = mesh_of({rectangle(0, 0, 2, 2), rectangle(2, 0, 4, 2)});
  mesh.polygons[PolygonId(1)].area = mesh.add_area("ground", {"locked", "\"wet\""});
  mesh.links = {{.name = "hop",
                 .from = {1, 0, 1},
                 .to = {3, 0, 1},
                 .tags = {"rope"},
                 .blockable = false,
                 .user_id = UINT32_MAX}};
  mesh.add_area("ground", {"rope"});
  const Imported back = there_and_back(set_of(mesh), "a.json");
  EXPECT_EQ(back.mesh().tags(PolygonId(0)), Tags{});
  EXPECT_EQ(back.mesh().tags(PolygonId(1)), mesh.tags(PolygonId(1)));
  EXPECT_EQ(back.mesh().links, mesh.links);
  EXPECT_SAYS(refusal("b.json", replaced(read_text(dir / "a.json"), "4294967295", "-1")),
              "user_id");
}

TEST_F(Formats, ObjAndGlbNameAnAreaTypeOnceAndWarnOfItsTags) {
  NavMesh mesh = mesh_of({rectangle(0, 0, 2, 2, 0, "mud"), rectangle(2, 0, 4, 2)});
  mesh.polygons[PolygonId(1)].area = mesh.add_area("mud", {"locked"});
  for (const auto& [name, mark] : {std::pair("a.obj", "usemtl mud"), {"a.glb", "\"mud\""}}) {
    EXPECT_SAYS(export_mesh(mesh, {}, dir / name).at(0), "cannot hold them: tags\n");
    const std::string text = read_text(dir / name);
    EXPECT_SAYS(text, mark);
    EXPECT_EQ(text.find(mark), text.rfind(mark)) << name;
  }
}

// Unit squares along X, each a fan of two triangles with vertices of its own, as Unity has them.
FinishedMesh squares_with(const std::vector<Tags>& tags_of_triangles) {
  FinishedMesh mesh;
  for (std::size_t i = 0; i < tags_of_triangles.size(); i += 2) {
    const VertexId first = mesh.vertices.next_id();
    for (const Vec3 corner : rectangle(i / 2.0, 0, i / 2.0 + 1, 1).corners)
      mesh.vertices.add(corner);
    mesh.faces.push_back({.vertices = {first, first + 1, first + 2}, .tags = tags_of_triangles[i]});
    mesh.faces.push_back(
        {.vertices = {first, first + 2, first + 3}, .tags = tags_of_triangles[i + 1]});
  }
  return mesh;
}

std::map<Tags, double> areas_by_tags(const Imported& result) {
  std::map<Tags, double> areas;
  for (const PolygonId id : result.mesh().polygons.ids()) {
    areas[result.mesh().tags(id)] += result.mesh().ground_area(id);
  }
  return areas;
}

TEST(ImportedTags, SurviveRecoveringMergingAndSplittingUnmixed) {
  const Tags a{"a"};
  const Tags both{"a", "b"};
  for (const char* merge : {"import.polygons=keep", "import.polygons=merge"}) {
    const Imported result(
        import_mesh(squares_with({a, a, a, a, a, both, {}, {}}), Config().set(merge)));
    EXPECT_EQ(areas_by_tags(result), (std::map<Tags, double>{{{}, 1}, {a, 2.5}, {both, 0.5}}));
  }
  FinishedMesh dart{.vertices = {{0, 0, 0}, {0, 0, 4}, {1, 0, 1}, {4, 0, 0}}};
  dart.faces = {{.vertices = {VertexId(0), VertexId(1), VertexId(2), VertexId(3)}, .tags = a}};
  EXPECT_EQ(areas_by_tags(Imported(import_mesh(dart))), (std::map<Tags, double>{{a, 4}}));
}

TEST(ImportedTags, AreRefusedInOver255Combinations) {
  std::vector<Tags> tags;
  while (tags.size() < 254) tags.push_back({std::to_string(tags.size())});
  EXPECT_EQ(areas_by_tags(Imported(import_mesh(squares_with(tags)))).size(), 254);
  tags.insert(tags.end(), 2, {"one more"});
  EXPECT_SAYS(error_of([&] { import_mesh(squares_with(tags)); }), "256 combinations");
}

TEST_F(Formats, AnUnnamedUnityAreaKeepsItsNumberInDetour) {
  const Imported unity = read("a.json", replaced(unity_json, "[3,3]", "[5,5]"));
  EXPECT_EQ(unity.mesh().area_name(PolygonId(0)), "area_5");
  EXPECT_EQ(there_and_back(unity.meshes, "a.bin").mesh().area_name(PolygonId(0)), "area_5");
}

TEST_F(Formats, RespellingsOfJsonGiveTheSameMesh) {
  const std::string hash = read("a.json", unity_json).summary.hash;
  for (const auto& [old_part, new_part] : std::vector<std::pair<std::string, std::string>>{
           {"{\"vertices", "\xEF\xBB\xBF{\"Vertices"},
           {"\n", "\r\n\t"},
           {"indices", "Triangles"},
           {"both_ways", "bothWays"},
           {"false", "\"False\""},
           {"4.5", "45E-1"},
           {"4.5", "\"4.5\""},
           {"4.5", "\"4,5\""},
           {"[4,0,0]", R"({"Z": 0, "y": -0.0, "x": 4, "magnitude": 4},)"},
           {"[0,1,2, 0,2,3]", "[[0,1,2], [0,2,3.0]] /* two */"},
           {"[[0,0,0], [0,0,4.5], [4,0,4.5], [4,0,0]]", "[0,0,0, 0,0,4.5, 4,0,4.5, 4,0,0]"}}) {
    EXPECT_EQ(read("A.JSON", replaced(unity_json, old_part, new_part)).summary.hash, hash)
        << new_part;
  }
  EXPECT_EQ(read("saved.bytes", unity_json).summary.hash, hash);
}

TEST_F(Formats, BadJsonIsRefusedWithItsPlace) {
  const auto with = [&](const char* old_part, const char* new_part) {
    return refusal("a.json", replaced(unity_json, old_part, new_part));
  };
  EXPECT_SAYS(with("4.5", "4,5"), "a.json:1:24: in \"vertices\", expected [x, y, z]");
  EXPECT_SAYS(with("4.5", "\"4,500\""), "decimals or thousands");
  EXPECT_SAYS(with("\"radius\": 1", "\"radius\": 1,5"), "a.json:4:");
  EXPECT_SAYS(with("\"radius\": 1", "\"radius\": 1,5"), "decimal comma");
  EXPECT_SAYS(with("[[0,0,0], [0,0,4.5], [4,0,4.5], [4,0,0]]", "[0,0,0,0,0,4,5,4,0,4,5,4,5,0,0]"),
              "decimal commas");
  EXPECT_SAYS(with("0,2,3]", "0,2,4]"), "there is no vertex 4");
  EXPECT_SAYS(with("[3,3]", "[3]"), "a.json:3:");
  EXPECT_SAYS(refusal("a.json", "{\"name\": 1}"), "a.json:1:1: this JSON is no navigation mesh");
  EXPECT_SAYS(refusal("a.xyz", "hello"), "a.xyz: no reader knows");
}

TEST_F(Formats, AFileThatIsCutAnywhereIsRefusedWithItsName) {
  for (const auto& [name, whole] :
       {std::pair<std::string, std::string>("cut.json", unity_json), {"cut.mesh", mesh_v2}}) {
    for (std::size_t size = 0; size + 1 < whole.size(); size += 3) {
      EXPECT_SAYS(refusal(name, whole.substr(0, size)), name + ":");
    }
  }
}

TEST_F(Formats, AllVersionsAndRespellingsOfPolyanyaGiveTheSameMesh) {
  const Imported clean = read("a.mesh", mesh_v2);
  EXPECT_EQ(clean.mesh().island_count, 1U);
  EXPECT_EQ(clean.summary.bounds.high, (Vec3{2.5, 0, 1}));
  EXPECT_TRUE(clean.repairs.empty());
  const std::string v1 =
      replaced(replaced(replaced(mesh_v2, "mesh\n2", "mesh\n1"), "-1 -1 1 -1", "-1 1 -1 -1"),
               "0 -1 -1 -1", "-1 -1 -1 0");
  const std::string v3 =
      "mesh 3 7 3  0 0 1 0 2.5 0 2.5 1 1 1 0 1 4 0\n"
      "1 4 1 2 5 6 0 0 2 0\n1 4 2 3 4 5 1 0 -3 0\n0 3 3 7 4 -2 0 0";
  for (const std::string& text :
       {v1, v3, "\xEF\xBB\xBF" + replaced(mesh_v2, "\n", "\r\n"), replaced(mesh_v2, " ", "\t"),
        replaced(mesh_v2, "2.5", "2,5"), replaced(mesh_v2, "2.5", "+25e-1"),
        replaced(mesh_v2, "mesh", "# a map\nMESH")}) {
    EXPECT_EQ(read("a.mesh", text).summary.hash, clean.summary.hash) << text;
  }
  EXPECT_SAYS(refusal("a.mesh", replaced(mesh_v2, "2.5", "2,500")), "a.mesh:6:");
  EXPECT_SAYS(refusal("a.mesh", replaced(mesh_v2, "mesh\n2", "mesh\n1")), "of version 1");
}

TEST_F(Formats, AWallBetweenWalkablePolygonsStaysThroughEveryFormatThatHasWalls) {
  const Imported fenced = read("a.mesh", replaced(mesh_v2, "-1 -1 1 -1", "-1 -1 -1 -1"));
  EXPECT_EQ(fenced.mesh().island_count, 2U);
  EXPECT_EQ(there_and_back(fenced.meshes, "b.mesh").summary.hash, fenced.summary.hash);
  EXPECT_EQ(there_and_back(fenced.meshes, "b.json").summary.hash, fenced.summary.hash);
}

TEST_F(Formats, PolyanyaIsWrittenAsItIsRead) {
  const Imported result = read("a.mesh", mesh_v2);
  there_and_back(result.meshes, "b.mesh");
  EXPECT_SAYS(read_text(dir / "b.mesh"), "mesh\n2\n6 2\n0 0 2 0 -1\n1 0 3 1 0 -1\n");
  EXPECT_EQ(there_and_back(result.meshes, "b.mesh", {"writer.polyanya.version=3"}).summary.hash,
            result.summary.hash);

  const Imported flat =
      there_and_back(set_of(mesh_of({rectangle(0, -3, 2, -1)}), {Frame::Up::z}), "z.mesh");
  EXPECT_EQ(flat.summary.bounds.high, (Vec3{2, 0, 3}));
  EXPECT_TRUE(flat.repairs.empty());
}

TEST_F(Formats, StoreysAreNotWrittenAsPolyanya) {
  const MeshSet two = set_of(mesh_of({rectangle(0, 0, 4, 4), rectangle(2, 2, 6, 6, 3)}));
  EXPECT_SAYS(error_of([&] { there_and_back(two, "a.mesh"); }), "(2, 0, 2) and (4, 3, 4)");
}

TEST_F(Formats, ABakedMeshComesBackExactlyFromJsonAndWithItsShapeFromObj) {
  MeshSet meshes = bake({source_dir() / "configs/sample.obj"}).meshes;
  NavMesh mesh = *meshes.mesh();
  mesh.area_names.emplace_back("deep \"mud\"");
  mesh.polygons[PolygonId(1)].area = find_area(mesh.area_names, mesh.area_names.back());
  mesh.attributes["cover"].resize(mesh.polygons.size(), 0.1);
  mesh.links = {{"lift", mesh.centre(PolygonId(0)), mesh.centre(PolygonId(1)), false, "ground", 3}};
  mesh.agent.radius = 0.7;
  meshes = set_of(mesh, {Frame::Up::z});
  const MeshSummary before = summarize(mesh);

  const Imported json = there_and_back(meshes, "a.json");
  EXPECT_EQ(json.summary.hash, before.hash);
  EXPECT_EQ(json.meshes.frame.up, Frame::Up::z);
  EXPECT_EQ(json.mesh().agent.radius, 0.7);
  EXPECT_TRUE(json.repairs.empty());

  for (const char* detail : {"writer.obj.detail=false", "writer.obj.detail=true"}) {
    const Imported obj = there_and_back(meshes, "a.obj", {detail});
    EXPECT_NEAR(obj.summary.area, before.area, 1e-6) << detail;
    EXPECT_EQ(obj.mesh().island_count, mesh.island_count) << detail;
    EXPECT_EQ(obj.mesh().area_names, mesh.area_names) << detail;
  }
}

TEST_F(Formats, AnObjKeepsItsPolygonsAndTakesAreasByName) {
  const Imported result = read("a.obj",
                               "v 0 0 0\nv 0 0 1\nv 1 0 1\nv 1 0 0\nv 2 0 1\nv 2 0 0\nv 3 0 0\n"
                               "f 1 2 3 4\nusemtl bog\nf 4 3 5 6\nusemtl sign\nf 6 5 7\n",
                               {"areas.mud=bog", "input.exclude=sign"});
  ASSERT_EQ(result.summary.polygons, 2U);
  EXPECT_EQ(result.mesh().area_name(PolygonId(1)), "mud");
}

TEST_F(Formats, TheWrongCommandNamesTheRightOne) {
  EXPECT_SAYS(error_of([&] { bake({dir.write("a.json", unity_json)}); }), "`navkiln import`");
  EXPECT_SAYS(error_of([&] { bake({dir.write("a.mesh", mesh_v2)}); }), "`navkiln import`");
  EXPECT_SAYS(error_of([] { import_file(source_dir() / "configs/sample.obj"); }), "`navkiln bake`");
  EXPECT_SAYS(refusal("a.map", "type octile\nheight 1\nwidth 2\nmap\n..\n"), "`navkiln bake`");
}

class PublicMeshes : public Formats {
 protected:
  void SetUp() override {
    if (!fs::exists(public_data_dir() / "unity")) GTEST_SKIP() << "the public data is not here";
  }
};

TEST_F(PublicMeshes, UnitysPolygonsAreRecoveredAndPathsCrossEverySeam) {
  for (const auto& [name, polygons] : {std::pair("colyseus_SampleSceneNavMesh.obj", 40U),
                                       {"needle_Navmesh.obj", 49U},
                                       {"jzyong_1000.json", 113U}}) {
    const Imported result(import_file(public_data_dir() / "unity" / name));
    EXPECT_EQ(result.summary.polygons, polygons) << name;

    // With a tolerance, the validator finds any seam that was left open.
    NavMesh mesh = result.mesh();
    mesh.height_tolerance = 0.1;
    EXPECT_EQ(validate(mesh), std::vector<std::string>()) << name;
    const World world(result.meshes);
    for (const PolygonId polygon : mesh.polygons.ids()) {
      for (const Corner& corner : mesh.corners[mesh.polygons[polygon].corners]) {
        if (!corner.neighbour.valid()) continue;
        EXPECT_TRUE(world.find_path(mesh.centre(polygon), mesh.centre(corner.neighbour))) << name;
      }
    }
  }
}

TEST_F(PublicMeshes, EveryPolyanyaMeshIsValidAndComesBackTheSame) {
  for (const auto& entry : fs::directory_iterator(public_data_dir() / "meshes")) {
    if (entry.path().extension() != ".mesh") continue;
    const Imported result(import_file(entry.path()));
    const Imported again = there_and_back(result.meshes, "a.mesh");
    EXPECT_EQ(again.summary.island_areas, result.summary.island_areas) << entry.path();
    EXPECT_EQ(again.summary.hash, result.summary.hash) << entry.path();
  }
}

TEST_F(PublicMeshes, EveryScenarioHasAPathThatIsNoShorterThanTheTrueOne) {
  const fs::path folder = public_data_dir() / "meshes";
  for (const auto& [mesh, scenarios] : {std::pair("arena-merged.mesh", "arena.euclid.scen"),
                                        {"aurora-merged.mesh", "aurora.euclid.scen"},
                                        {"scene_mp_2p_01.mesh", "scene_mp_2p_01.mesh.scen"}}) {
    const World world(import_file(folder / mesh).meshes);
    std::istringstream rows(read_text(folder / scenarios));
    std::string skipped;
    std::getline(rows, skipped);
    Vec3 from;
    Vec3 to;
    int count = 0;
    for (double shortest = 0; rows >> skipped >> skipped >> skipped >> skipped >> from.x >>
                              from.z >> to.x >> to.z >> shortest;) {
      const Path path = world.find_path(from, to);
      ASSERT_TRUE(path) << scenarios << " row " << count;
      EXPECT_GE(path.ground_length, shortest * (1 - 1e-5)) << scenarios << " row " << count;
      ++count;
    }
    EXPECT_GT(count, 100) << scenarios;
  }
}

}  // namespace
}  // namespace navkiln::test
