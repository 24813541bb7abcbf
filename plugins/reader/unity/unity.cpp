#include <algorithm>
#include <navkiln/reserved_tags.hpp>
#include <navkiln/stages/reader.hpp>

#include "reader/json/json_mesh.hpp"

namespace navkiln {
namespace {

using text::JsonValue;

// Unity's area types are numbers. "area_types" gives them names and costs.
class AreaTypes {
 public:
  AreaTypes(const JsonValue& root, FinishedMesh& mesh) {
    const JsonValue* types = root.find({"area_types"});
    if (types == nullptr) return;
    for (const JsonValue& type : types->list()) {
      const JsonValue& index = type.require({"index"});
      if (const JsonValue* name = type.find({"name"}); name != nullptr && !name->text().empty()) {
        names_[index.integer()] = name->text();
      }
      if (const JsonValue* cost = type.find({"cost"})) {
        if (cost->number_or_infinity() <= 0) cost->fail("a cost must be above 0");
        mesh.costs[(*this)(index)] = cost->number_or_infinity();
      }
    }
  }

  std::string operator()(const JsonValue& area) const {
    if (!area.is_number()) return area.text();
    const std::int64_t index = area.integer();
    if (const auto named = names_.find(index); named != names_.end()) return named->second;
    return index == 0 ? "ground" : "area_" + std::to_string(index);
  }

  // Unity lets no one rename its area type 1, so a file that does has numbers of its own.
  [[nodiscard]] bool is_not_walkable(const JsonValue& area) const {
    constexpr std::int64_t not_walkable = 1;
    if (area.is_number() && !names_.contains(area.integer())) return area.integer() == not_walkable;
    return (*this)(area) == "Not Walkable";
  }

 private:
  std::map<std::int64_t, std::string> names_;
};

bool is_nested(const JsonValue& list) {
  const auto items = list.list();
  return !items.empty() && !items.front().children.empty();
}

// A list of points, or one long list of their coordinates.
void read_vertices(const JsonValue& list, FinishedMesh& mesh) {
  const auto items = list.list();
  if (is_nested(list)) {
    for (const JsonValue& vertex : items) mesh.vertices.add(vertex.point());
    return;
  }
  for (std::size_t i = 0; i + 2 < items.size(); i += 3) {
    mesh.vertices.add({items[i].number(), items[i + 1].number(), items[i + 2].number()});
  }
}

// In one long list, decimal commas are valid JSON. They show as whole numbers, and too many.
void check_flat_list(const JsonValue& list, const FinishedMesh& mesh) {
  std::size_t used = 0;
  for (const Face& face : mesh.faces) {
    for (const VertexId vertex : face.vertices)
      used = std::max<std::size_t>(used, vertex.value + 1);
  }
  const auto items = list.list();
  const auto is_whole = [](const JsonValue& item) {
    return std::floor(item.number()) == item.number();
  };
  if (items.size() % 3 == 0 &&
      (items.size() == 3 * used || !std::all_of(items.begin(), items.end(), is_whole))) {
    return;
  }
  list.fail(std::to_string(items.size()) + " numbers are not the coordinates of the " +
                std::to_string(used) + " vertices that the triangles use",
            "if it has decimal commas, write numbers with CultureInfo.InvariantCulture");
}

// One long list of indices, or a list of three for each triangle.
void read_triangles(const JsonValue& list, FinishedMesh& mesh) {
  const auto add = [&](const JsonValue& indices) {
    const auto items = indices.list();
    if (items.empty() || items.size() % 3 != 0) {
      indices.fail(std::to_string(items.size()) + " indices make no whole triangles",
                   "check that a navigation mesh was baked and loaded, and export it again");
    }
    for (std::size_t i = 0; i < items.size(); ++i) {
      if (i % 3 == 0) mesh.faces.emplace_back();
      mesh.faces.back().vertices.push_back(json_mesh::read_vertex_id(items[i], mesh));
    }
  };
  if (!is_nested(list)) {
    add(list);
    return;
  }
  for (const JsonValue& triangle : list.list()) add(triangle);
}

void read_areas(const JsonValue& list, const AreaTypes& name_of, FinishedMesh& mesh) {
  const auto items = list.list();
  if (!items.empty() && items.size() != mesh.faces.size()) {
    list.fail("there are " + std::to_string(items.size()) + " entries for " +
                  std::to_string(mesh.faces.size()) + " triangles",
              "write one for each triangle, as NavMeshTriangulation.areas has them");
  }
  for (std::size_t i = 0; i < items.size(); ++i) mesh.faces[i].area = name_of(items[i]);
}

void read_links(const JsonValue& root, const AreaTypes& area_types, FinishedMesh& mesh,
                Context& context) {
  std::size_t shut = 0;
  std::string first_place;
  for (const JsonValue& object : json_mesh::links_in(root)) {
    Link link = json_mesh::read_link(object, std::cref(area_types));
    const JsonValue* area = object.find({"area"});
    const JsonValue* activated = object.find({"activated"});
    if ((area != nullptr && area_types.is_not_walkable(*area)) ||
        (activated != nullptr && !activated->flag())) {
      if (shut++ == 0) first_place = object.document->place(object.offset);
      continue;
    }
    // Unity's override replaces the cost of the area type, which would multiply it here.
    if (link.cost) link.tags.insert(fixed_cost_tag);
    mesh.links.push_back(std::move(link));
  }
  if (shut == 0) return;
  context.warn(first_place + "this link" +
               (shut == 1 ? " is" : " and " + std::to_string(shut - 1) + " more are") +
               " left out: Unity takes none that is Not Walkable, or not activated");
}

class UnityReader final : public Reader {
 public:
  static PluginInfo describe() {
    return {
        .name = "unity",
        .summary = "A finished mesh: what Unity's NavMesh.CalculateTriangulation gives, as JSON",
        .extensions = {"json"}};
  }

  [[nodiscard]] bool probe(const ReadRequest& request) const override {
    return text::has_json_list(request.content, "indices") ||
           text::has_json_list(request.content, "triangles");
  }

  Scene read(const ReadRequest& request, Context& context) const override {
    const text::JsonDocument document(request);
    const JsonValue& root = document.root();
    FinishedMesh mesh;
    const JsonValue& vertices = root.require({"vertices"});
    read_vertices(vertices, mesh);
    read_triangles(root.require({"indices", "triangles"}), mesh);
    if (!is_nested(vertices)) check_flat_list(vertices, mesh);

    const AreaTypes area_types(root, mesh);
    if (const JsonValue* areas = root.find({"areas"})) read_areas(*areas, area_types, mesh);
    json_mesh::read_up_and_agent(root, mesh);
    read_links(root, area_types, mesh, context);
    return {.mesh = std::move(mesh)};
  }
};

}  // namespace
}  // namespace navkiln

NAVKILN_PLUGIN(navkiln::UnityReader)
