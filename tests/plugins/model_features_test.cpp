// FBX, DAE, PLY and STL as tools save them, and the files that a level names.
#include <gtest/gtest.h>

#ifdef NAVKILN_HAS_ASSIMP

#include <fmt/core.h>

#include <navkiln/import.hpp>

#include "model_reading.hpp"
#include "support/files.hpp"

namespace navkiln::test {
namespace {

namespace fs = std::filesystem;

fs::path fault(const std::string& name) { return source_dir() / "tests/faults/formats" / name; }

MeshSummary baked(const fs::path& file, const Config& config = {}) {
  return summarize(*bake({file}, config).meshes.mesh());
}

TEST(ModelFaults, FloorsOfTenMetresBakeWhereTheyLie) {
  for (const char* name : {"g_skin_moved.gltf", "d_space_color.dae", "p_tristrips.ply",
                           "s_upper.stl", "d_centimetres_z_up.dae"}) {
    const MeshSummary mesh = baked(fault(name));
    EXPECT_EQ(mesh.area, 81) << name;
    EXPECT_EQ(mesh.bounds.low.x, 0.5) << name;
  }
  EXPECT_EQ(baked(fault("d_centimetres_z_up.dae"), Config().set("input.scale=0.01")).area, 81);
}

TEST(ModelFaults, AHoleIsRefusedByNameAndASkewLeans) {
  const std::string refusal = error_of([] { read_scene({fault("d_hole.dae")}); });
  EXPECT_SAYS(refusal, "d_hole.dae:4: <ph> is a polygon with holes");
  EXPECT_SAYS(refusal, "triangulate");
  const Scene skewed = read_scene({fault("d_skew.dae")});
  EXPECT_NEAR(floor_area(skewed), 100, 1e-5);
  EXPECT_LT(distance(bounds_of(skewed).high, {20, 0, 10}), 1e-5);
}

const std::string too_coarse = "floats are too coarse";

TEST(ModelFaults, AnFbxFarFromTheOriginIsRefused) {
  EXPECT_SAYS(error_of([] { import_file(fault("f_far.fbx")); }), too_coarse);
}

const std::string square = "0 0 0  0 0 8  8 0 8  8 0 0";
const std::string vertex_input = R"(<input semantic="VERTEX" source="#v" offset="0"/>)";
const std::string whole_square =
    "<polygons count='1'>" + vertex_input + "<p>0 1 2 3</p></polygons>";
const std::string placed = R"(<instance_geometry url="#g"/>)";

std::string dae(const std::string& faces, const std::string& in_node = placed,
                const std::string& libraries = "", const std::string& points = square) {
  return fmt::format(R"(<COLLADA>{}<library_geometries><geometry id="g" name="slab"><mesh>
<source id="p"><float_array id="a" count="12">{}</float_array><technique_common>
<accessor source="#a" count="4" stride="3"><param name="X"/><param name="Y"/><param name="Z"/>
</accessor></technique_common></source>
<vertices id="v"><input semantic="POSITION" source="#p"/></vertices>
{}</mesh></geometry></library_geometries><library_visual_scenes><visual_scene id="s" name="town">
<node id="n" name="yard">{}</node></visual_scene></library_visual_scenes>
<scene><instance_visual_scene url="#s"/></scene></COLLADA>)",
                     libraries, points, faces, in_node);
}

TEST(DaeReader, RefusesAPartWithAUnitOfItsOwn) {
  const auto with_unit = [](const std::string& metres) {
    return dae(whole_square, "<asset><unit meter=\"" + metres + "\"/></asset>" + placed);
  };
  EXPECT_NEAR(floor_area(read("a.dae", with_unit("1"))), 64, 1e-5);
  EXPECT_SAYS(error_of([&] { read("a.dae", with_unit("0.01")); }), "another unit or up axis");
}

TEST(DaeReader, ReadsEachKindOfFace) {
  const std::string second = R"(<input semantic="NORMAL" source="#p" offset="0"/>
                                <input semantic="VERTEX" source="#v" offset="1"/>)";
  for (const std::string& faces :
       {whole_square, "<tristrips count='1'>" + vertex_input + "<p>0 1 3 2</p></tristrips>",
        "<trifans count='1'>" + vertex_input +
            "<p>\n 0 1 <!-- 7 --> 2 3\t</p></trifans><triangles count='0'/>",
        "<triangles count='2'>" + second + "<p>3 0 3 1 3 2 3 0 3 2 3 3</p></triangles>",
        "<lines count='0'/><polylist count='2'>" + vertex_input +
            "<vcount>3 3</vcount><p>0 1 2 0 2 3</p></polylist>"}) {
    EXPECT_EQ(floor_area(read("a.dae", dae(faces))), 64) << faces;
  }
}

TEST(DaeReader, AppliesEachKindOfTransformAndTheLastFirst) {
  const auto far_corner = [](const std::string& transforms) {
    return read("a.dae", dae(whole_square, transforms + placed)).vertices[VertexId(2)];
  };
  for (const auto& [transforms, expected] : std::vector<std::pair<std::string, Vec3>>{
           {"<translate> 5.5 0 0 </translate><scale>2 1 1</scale>", {21.5, 0, 8}},
           {"<translate>5000000.3 0 0</translate><translate>-5e6 0 0</translate>", {8.3, 0, 8}},
           {"<rotate>0 2 0 90</rotate>", {8, 0, -8}},
           {"<matrix>1 0 1 5 0 1 0 6 0 0 1 7 0 0 0 1</matrix>", {21, 6, 15}},
           {"<lookat>1 2 3 0 2 3 0 1 0</lookat>", {9, 2, -5}},
           {"<skew>45 1 0 0 0 3 0</skew>", {8, 8, 8}},
           {"<skew>-45 1 0 1 1 0 0</skew>", {0, 0, 8}}}) {
    EXPECT_LT(distance(far_corner(transforms), expected), 1e-5) << transforms;
  }
}

TEST(DaeReader, IsNotStoppedByLooks) {
  const std::string looks = R"(<library_effects><effect id="e"><profile_COMMON><technique><phong>
      <diffuse><color>grey</color></diffuse></phong></technique></profile_COMMON></effect>
      </library_effects><library_lights><light id="l"><technique_common><point><color>white</color>
      </point></technique_common></light></library_lights>)";
  const std::string lit = placed + "<instance_light url='lights.dae#l'/>";
  EXPECT_EQ(floor_area(read("a.dae", dae(whole_square, lit, looks, "\n " + square))), 64);
}

TEST(DaeReader, RefusesWhatFloatsWouldMoveByOverACentimetre) {
  const auto moved = [](const std::string& x, const std::string& inner = placed) {
    return fmt::format("<node><translate>{} 0 0</translate>{}</node>", x, inner);
  };
  const std::string far = "5e6 0 0  5e6 0 8  5000008.3 0 8  5000008.3 0 0";
  for (const std::string& file :
       {dae(whole_square, placed, "", far), dae(whole_square, moved("-5e6"), "", far),
        dae(whole_square, moved("140000.3")), dae(whole_square, moved("5000000.3", moved("-5e6"))),
        dae(whole_square, "<scale>100 100 100</scale>" + moved("5000.3")),
        dae(whole_square, moved("500000.3"), "<asset><unit meter='0.3048'/></asset>")}) {
    EXPECT_SAYS(refusal_of("a.dae", file), too_coarse) << file;
  }
  const auto west = [](const std::string& file) { return bounds_of(read("a.dae", file)).low.x; };
  EXPECT_NEAR(west(dae(whole_square, moved("130000.3"))), 130000.3, 0.01);
  EXPECT_NEAR(west(dae(whole_square, moved("900000.3"), "<asset><unit meter='0.01'/></asset>")),
              900000.3, 0.1);
  EXPECT_EQ(west(dae(whole_square, placed, "", "-1e6 0 0  0 0 1e6  1e6 0 0  0 0 -1e6")), -1e6);
  EXPECT_EQ(west(dae(whole_square, placed + moved("5e6", ""))), 0);
}

TEST(DaeReader, NamesFacesByTheirNodesMeshAndBoundMaterial) {
  const std::string libraries = R"(<library_effects><effect id="e"><profile_COMMON><extra>
      <technique><double_sided> 1 </double_sided></technique></extra></profile_COMMON></effect>
      </library_effects><library_materials><material id="other"/>
      <material id="m" name="stone"><instance_effect url="#e"/></material></library_materials>
      <library_nodes><node id="tile" name="tile"><instance_geometry url="#g"><bind_material><technique_common>
      <instance_material symbol="a" target="#other"/><instance_material symbol="b" target="#m"/>
      </technique_common></bind_material></instance_geometry></node></library_nodes>)";
  const Scene scene = read("a.dae", dae(replaced(whole_square, ">", " material='b'>"),
                                        R"(<instance_node url="#tile"/>)", libraries));
  EXPECT_EQ(scene.parts.front().names, (Names{"town", "yard", "tile", "slab", "stone"}));
  EXPECT_TRUE(scene.parts.front().two_sided);
}

TEST(DaeReader, NamesWhatItCannotRead) {
  EXPECT_SAYS(refusal_of("a.dae", dae(whole_square, R"(<instance_node url="b.dae#n"/>)")),
              "a.dae:7: <instance_node> names \"b.dae#n\", but references to other files");
  EXPECT_SAYS(refusal_of("a.dae", replaced(dae(""), "<mesh>", "<brep/><mesh>")), "<brep>");
  EXPECT_SAYS(refusal_of("a.dae", dae(whole_square, placed, "<asset><unit meter='0'/></asset>")),
              "<unit> has the length \"0\"");
}

// Two triangles, on a model with those properties, under one that is moved along X.
std::string fbx(const std::string& properties, const std::string& sections = "",
                const std::string& objects = "") {
  return fmt::format(R"(FBXHeaderExtension: {{
  FBXVersion: 7400
}}
{}
Objects: {{
  Geometry: 1, "Geometry::slab", "Mesh" {{
    Vertices: *12 {{ a: 0,0,0,0,0,8,
8,0,8,8,0,0 }}
    PolygonVertexIndex: *6 {{ a: 0,1,-3,0,2,-4 }}
    LayerElementMaterial: 0 {{
      MappingInformationType: "ByPolygon"
      ReferenceInformationType: "IndexToDirect"
      Materials: *2 {{ a: 1,0 }}
    }}
    Layer: 0 {{
      LayerElement: {{
        Type: "LayerElementMaterial"
        TypedIndex: 0
      }}
    }}
  }}
  Model: 9007199254740993, "Model::yard", "Mesh" {{ Properties70: {{ {} }} }}
  Model: 9007199254740992, "Model::town", "Null" {{
    Properties70: {{
      P: "Lcl Translation", "Vector3D", "", "A",50,0,0
      P: "GeometricTranslation", "Vector3D", "", "",7,7,7
      P: "Lcl Scaling", "Vector3D", "", "A",1,1,1
    }}
  }}
  Material: 4, "Material::mud", "" {{ }}
  Material: 3, "Material::stone", "" {{ }} {}
}}
Connections: {{
  C: "OO",9007199254740992,0 ; the root
  C: "OO",9007199254740993,9007199254740992
  C: "OO",1,9007199254740993
  C: "OO",3,9007199254740993
  C: "OO",4,9007199254740993
  C: "OP",7,4,"DiffuseColor"
}})",
                     sections, properties, objects);
}

std::string property(const char* name, const char* value, const char* type = "Vector3D") {
  return fmt::format("P: \"{}\", \"{}\", \"\", \"\",{}\n", name, type, value);
}

std::string settings(const std::string& properties) {
  return "GlobalSettings: { Properties70: {\n" + properties + "} }";
}

TEST(FbxReader, AppliesPivotsOrdersAndGeometricTransforms) {
  const std::string quarter = property("Lcl Rotation", "0,90,0");
  const std::string two_turns = property("Lcl Rotation", "90,90,0");
  const std::string doubled = property("Lcl Scaling", "2,2,2");
  for (const auto& [properties, expected] : std::vector<std::pair<std::string, Vec3>>{
           {"", {8, 0, 8}},
           {two_turns, {0, -8, -8}},
           {two_turns + property("RotationOrder", "5", "enum"), {8, 8, 0}},
           {quarter + property("PreRotation", "90,0,0"), {8, 8, 0}},
           {quarter + property("PostRotation", "90,0,0"), {0, 8, -8}},
           {quarter + property("RotationPivot", "8,0,0") + property("RotationOffset", "0,1,0"),
            {16, 1, 0}},
           {doubled + property("ScalingPivot", "8,0,0") + property("ScalingOffset", "0,1,0"),
            {8, 1, 16}},
           {doubled + property("GeometricTranslation", "1,0,0") +
                property("GeometricRotation", "0,180,0") + property("GeometricScaling", "1,1,2"),
            {-14, 0, -32}}}) {
    const Vec3 far_corner = read("a.fbx", fbx(properties)).vertices[VertexId(2)];
    EXPECT_LT(distance(far_corner, expected + Vec3{50, 0, 0}), 1e-4) << properties;
  }
}

TEST(FbxReader, RefusesFarOffsetsAndPivotsByTheFilesUnit) {
  const std::string centimetres = settings(property("UnitScaleFactor", "1", "double"));
  for (const char* name : {"Lcl Translation", "GeometricTranslation", "RotationPivot"}) {
    const std::string far = property(name, "900000.3,0,0");
    EXPECT_SAYS(refusal_of("a.fbx", fbx(far)), too_coarse) << name;
    EXPECT_NEAR(floor_area(read("a.fbx", fbx(far, centimetres))), 64, 1e-3) << name;
  }
}

TEST(FbxReader, WarnsOfSurfacesThatAreLeftOut) {
  const ScratchDir dir;
  const std::string nurbs = R"(Geometry: 8, "Geometry::dome", "NurbsSurface" { KnotVectorU: 0 })";
  EXPECT_SAYS(testing::PrintToString(bake({dir.write("a.fbx", fbx("", "", nurbs))}).warnings),
              "NURBS");
}

TEST(FbxReader, TakesUnsetPropertiesFromTheTemplate) {
  const std::string definitions =
      R"(Definitions: { ObjectType: "Model" { PropertyTemplate: "FbxNode" { Properties70: {)" +
      property("Lcl Scaling", "2,2,2") + "} } } }";
  EXPECT_NEAR(floor_area(read("a.fbx", fbx("", definitions))), 256, 1e-6);
}

TEST(FbxReader, CountsMaterialsInTheOrderOfTheirConnections) {
  const Scene scene = read("a.fbx", fbx(""));
  EXPECT_EQ(scene.parts[scene.triangles[0].part].names,
            (Names{"RootNode", "town", "yard", "slab", "mud"}));
  EXPECT_EQ(scene.parts[scene.triangles[1].part].names.back(), "stone");
}

TEST(FbxReader, DeclaresOnlyWhatTheFileDoes) {
  const Convention none = read("a.fbx", fbx("")).convention;
  EXPECT_EQ(none.up, 0);
  EXPECT_EQ(none.metres, 0);
  const std::string said = property("UpAxis", "2", "int") + property("UpAxisSign", "-1", "int") +
                           property("UnitScaleFactor", "2.54", "double");
  const Convention declared = read("a.fbx", fbx("", settings(said))).convention;
  EXPECT_EQ(declared.up, 'Z');
  EXPECT_DOUBLE_EQ(declared.metres, 0.0254);
  EXPECT_SAYS(refusal_of("a.fbx", replaced(fbx(""), "7400", "6100")), "FBX 2011");
}

TEST(PlyReader, StartsAStripAnewAfterMinusOne) {
  const std::string strips = replaced(read_text(fault("p_tristrips.ply")), "7 0 1 2 3 4 5 -1",
                                      "12 0 1 2 -1 2 1 3 -1 2 3 4 5");
  const Scene scene = read("a.ply", strips);
  EXPECT_EQ(scene.triangles.size(), 4);
  EXPECT_EQ(floor_area(scene), 100);
}

TEST(StlReader, ReadsTextInAnyCaseAndFarFromTheOrigin) {
  const Scene scene = read("level", R"(Solid Yard
      Facet Normal nan nan nan
      Outer Loop Vertex 5000000.3 0 0 Vertex 5000000.3 0 1 Vertex 5000001.3 0 0
      EndLoop EndFacet EndSolid)");
  EXPECT_NEAR(scene.vertices.front().x, 5000000.3, 1e-3);
  EXPECT_NEAR(floor_area(scene), 0.5, 1e-3);
  EXPECT_EQ(scene.parts.front().names, (Names{"Yard", "DefaultMaterial"}));
}

TEST(NamedFiles, AreListedWhetherOrNotTheyAreRead) {
  const ScratchDir dir;
  const auto named_by = [&](const std::string& name, const std::string& content) {
    Names files;
    for (const fs::path file : read_scene({dir.write(name, content)}).files) {
      files.push_back(file.lexically_relative(dir.path()));
    }
    return files;
  };
  EXPECT_EQ(named_by("a.dae", dae(whole_square, placed,
                                  R"(<library_images>
      <image><init_from> old%20wall.png </init_from></image>
      <image><init_from><ref>file://)" +
                                      (dir / "b.png").string() +
                                      "</ref></init_from></image></library_images>")),
            (Names{"b.png", "old wall.png"}));
  EXPECT_EQ(
      named_by(
          "a.fbx",
          fbx("", "", R"(Texture: 7, "Texture::wall", "" { RelativeFilename: "maps\wall.png" })")),
      Names{"maps/wall.png"});
  dir.write("spare.bin", "1234");
  const std::string more = R"("images": [{"uri": "wall.png"}, {"uri": "data:,"}], "asset")";
  const std::string gltf = replaced(read_text(fault("g_skin_moved.gltf")), R"("asset")", more);
  EXPECT_EQ(named_by("a.gltf", gltf.substr(0, gltf.rfind(']')) +
                                   R"(, {"uri": "spare.bin", "byteLength": 4}]})"),
            (Names{"spare.bin", "wall.png"}));

  dir.write("old wall.png", "");
  dir.write("old town.mtl", "newmtl a\r\n map_Kd -s 1 1 1 old wall.png\r\nKd 1 1 1\nbump gone.png");
  EXPECT_EQ(named_by("a.obj",
                     "mtllib old town.mtl\nmtllib a.mtl b.mtl\nv 0 0 0\nv 0 0 1\n"
                     "v 1 0 0\nf 1 2 3\n"),
            (Names{"a.mtl", "b.mtl", "gone.png", "old town.mtl", "old wall.png"}));
  for (const std::string words : {"\"2 walls.png\"", "-bm 1 2 walls.png # stone",
                                  "2 walls.png -o 1 -clamp on", "-mm 0 1 -s 1 2 3 2 walls.png"}) {
    dir.write("a.mtl", "map_Kd " + words);
    EXPECT_EQ(named_by("a.obj", "mtllib a.mtl\nv 0 0 0\nv 0 0 1\nv 1 0 0\nf 1 2 3\n"),
              (Names{"2 walls.png", "a.mtl"}))
        << words;
  }
  EXPECT_EQ(named_by("a.ply", replaced(read_text(fault("p_tristrips.ply")), "element",
                                       "comment\ncomment TextureFile old wall.png\nelement")),
            Names{"old wall.png"});
}

}  // namespace
}  // namespace navkiln::test

#else

TEST(ModelFaults, AreMended) { GTEST_SKIP() << "the reader assimp is not in this build"; }

#endif
