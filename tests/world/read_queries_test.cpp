#include <gtest/gtest.h>

#include <navkiln/query_file.hpp>

#include "support/errors.hpp"
#include "support/files.hpp"

namespace navkiln::test {
namespace {

using namespace std::string_literals;

std::vector<Vec3> points_in(const std::string& text) {
  const ScratchDir dir;
  std::vector<Vec3> points;
  for (const PathQuery& query : read_queries(dir.write("q.csv", text))) {
    points.insert(points.end(), {query.from, query.to});
  }
  return points;
}

std::string error_in(const std::string& text) {
  try {
    points_in(text);
  } catch (const Error& error) {
    return error.what();
  }
  return "no error";
}

TEST(ReadQueries, KeepsTheNameOfARow) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"name,x1,y1,z1,x2,y2,z2\nred,1,2,3,4,5,6\n", "red"},
      {"id;x1;y1;z1;x2;y2;z2;note;Spawn Name\n7;1;2;3;4;5;6;late;red\n", "red"},
      {"ID,x1,y1,z1,x2,y2,z2\n007,1,2,3,4,5,6\n", "007"},
      {"weight,spawn,x1,y1,z1,x2,y2,z2\n2,caf\u00E9,1,2,3,4,5,6\n", "caf\u00E9"},
      {"name,x1,y1,z1,x2,y2,z2\n\"the \"\"old\"\", red\",1,2,3,4,5,6\n", "the \"old\", red"},
      {"note,x1,y1,z1,x2,y2,z2,name\nlate,1,2,3,4,5,6,\n", ""},
      {"1,2,3,4,5,6\n", ""}};
  const ScratchDir dir;
  for (const auto& [text, name] : cases) {
    EXPECT_EQ(read_queries(dir.write("q.csv", text)).front().name, name) << text;
  }
}

TEST(ReadQueries, ReadsAFileHoweverItWasSaved) {
  const std::string rows = "1.5,2,-3,4,5,6\n7,8,9,10,11,12\n";
  const std::vector<std::string> files{
      rows,
      "\xEF\xBB\xBF" + rows,
      "x,y,z,x,y,z\n" + rows,
      "Patrols\n=======\n" + rows + "---\n",
      "Trajets d\xE9j\xE0 vus\nx,y,z,x,y,z\nm,[m],(m),-,-,-\n" + rows,
      "a,b,c,d,e,f\n" + rows + "a,b,c,d,e,f\n",
      "# x1,y1,z1,x2,y2,z2\n" + rows + "# 1,2,3,4,5,6\n",
      "Patrols of level 3\nExported,2024\n\n,,,,,\nsx,sy,sz,gx,gy,gz\n" + rows + ",,,,,\n\n",
      "1.5,2,-3,4,5,6\r\n7,8,9,10,11,12",
      "1.5,2,-3,4,5,6\r7,8,9,10,11,12\r",
      "\"1.5\", \"2\", \"-3\",4,5,6,,\n 7 , 8.0,+9,1e1,11,12,,\n",
      "sep=;\n1,5;2;-3;4;5;6\n7;8;9;10;11;12\n",
      "1,500;2;\u22123;4;5;6\n7;8;9;10;11;12\u00A0\n",
      "\"1,5\",2,-3,4,5,6\n7,8,9,10,11,12\n",
      "1.5\t2\t-3\t4\t5\t6\n7\t8\t9\t10\t11\t12\n",
      " 1.5  2 -3  4  5  6\n 7    8  9 10 11 12\n",
      ",1.5,2,-3,4,5,6\n,7,8,9,10,11,12\n",
      ",x0,y0,z0,x1,y1,z1,note\n0,1.5,2,-3,4,5,6,\"a,\n\"\"b\"\"\"\n1,7,8,9,10,11,12,5\" nail\n",
      "To X (m),To Z,To Y,from_x,from_z,from_y\n4,6,5,1.5,-3,2\n10,12,11,7,9,8\n"};
  for (const std::string& file : files) {
    EXPECT_EQ(points_in(file),
              (std::vector<Vec3>{{1.5, 2, -3}, {4, 5, 6}, {7, 8, 9}, {10, 11, 12}}))
        << file;
  }
}

TEST(ReadQueries, NamesTheLineOfWhatIsWrongOrAmbiguous) {
  const std::string row = "1,2,3,4,5,6\n";
  const std::vector<std::pair<std::string, std::string>> files{
      {"", "q.csv: the file holds no queries"},
      {"x,y,z,x,y,z\n", "q.csv: the file holds no queries"},
      {row + "\n1,2,3,4,5\n", "q.csv:3: column 6 has no number"},
      {row + "1,,3,4,5,6\n", "q.csv:2: column 2 has no number"},
      {row + "1,5,2,3,4,5,6\n", "q.csv:2: the row has 7 cells, not 6"},
      {row + "1,nan,3,4,5,6\n", "q.csv:2: \"nan\" in column 2"},
      {row + "1,2,3,4,5,1e999\n", "q.csv:2: \"1e999\" in column 6"},
      {row + "#N/A,2,3,4,5,6\n", "q.csv:2: \"#N/A\""},
      {row + "to do\n", "q.csv:2: \"to do\""},
      {"1.250;2;3;4;5;6\n1,5;2;3;4;5;6\n", "q.csv:2: \"1,5\" has a comma but \"1.250\" on line 1"},
      {"name,x1,y1,z1,x2,y2,z2\ncaf\xE9,1,2,3,4,5,6\n",
       "q.csv:2: the query's name is not in UTF-8"},
      {"\"1,250\",2,3,4,5,6\n", "q.csv:1: the comma in \"1,250\" may mark decimals or thousands"}};
  for (const auto& [file, message] : files) {
    EXPECT_PRED_FORMAT2(testing::IsSubstring, message, error_in(file));
  }
}

TEST(ReadQueries, NeverTakesABrokenFirstRowForAHeader) {
  for (const char* broken : {"l,2,3,4,5,6", "1,2,3", "7", "1;2;3;4;5;6", "1m,2m,3m,4m,5m,6m",
                             "(1 2 3),(4 5 6)", "#REF!,#REF!,#REF!,#REF!,#REF!,#REF!"}) {
    EXPECT_PRED_FORMAT2(testing::IsSubstring, "q.csv:1: ", error_in(broken + "\n1,2,3,4,5,6\n"s));
  }
  EXPECT_PRED_FORMAT2(testing::IsSubstring,
                      "q.csv:2: ", error_in("x,y,z,x,y,z\nNA,NA,NA,NA,NA,NA\n1,2,3,4,5,6\n"));
}

TEST(ReadQueries, ReadsAScenarioHoweverItWasSavedOntoTheGround) {
  const ScratchDir dir;
  for (const char* text :
       {"version 1\n0\tmaps/old.map\t49\t49\t1\t11\t-2.5\t12\t3.6\n",
        "\xEF\xBB\xBFversion 1.0\r\n0 my map 2.map 49 49 1 11 -2.5 12 3.6\r\n\r\n",
        "0  a.map  49 49  1 11  -2.5 12  3.6"}) {
    const auto file = dir.write("A.MAP.SCEN", text);
    ASSERT_EQ(read_queries(file).size(), 1);
    EXPECT_EQ(read_queries(file)[0].from, (Vec3{1, 0, 11}));
    EXPECT_EQ(read_queries(file, {{Frame::Up::z}, 7})[0].to, (Vec3{-2.5, 12, 7}));
  }
}

TEST(ReadQueries, NamesTheLineOfABrokenScenario) {
  const ScratchDir dir;
  for (const char* row : {"0 a.map 49 49 1 11 2", "0 my old.map 49 49 1 11 2 12",
                          "0 a.map 49 49 1 x 2 12 1", "0 a.map 49 49 1,024 1 2 12 1"}) {
    const auto file = dir.write("q.txt", "version 1\n"s + row);
    EXPECT_SAYS(error_of([&] { read_queries(file); }), "q.txt:2: the ");
  }
}

}  // namespace
}  // namespace navkiln::test
