#include "path_json.hpp"

namespace navkiln {

std::string json_text(const Json& json) {
  return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

Json json_of(Vec3 point) { return Json::array_t{point.x, point.y, point.z}; }

Json json_of(const std::vector<Vec3>& points) {
  Json::array_t list;
  list.reserve(points.size());
  for (const Vec3 point : points) list.push_back(json_of(point));
  return list;
}

Json place_json(const MeshPoint& place) {
  Json object = Json::object();
  object["point"] = json_of(place.position);
  if (place.polygon.valid()) object["polygon"] = place.polygon.value;
  return object;
}

Json json_of(const MeshSummary& mesh) {
  return {{"polygons", mesh.polygons},
          {"area", mesh.area},
          {"islands", mesh.island_areas.size()},
          {"hash", mesh.hash},
          {"vertices", mesh.vertices},
          {"detail_triangles", mesh.detail_triangles},
          {"links", mesh.links}};
}

Json json_of(const Agent& agent, const MeshSummary& mesh) {
  Json object = {{"name", agent.name},
                 {"radius", agent.radius},
                 {"height", agent.height},
                 {"climb", agent.climb},
                 {"slope", agent.slope}};
  object.update(json_of(mesh));
  return object;
}

Json json_of(const Path& path, const PathOptions& options) {
  // An object that grows copies all that it holds.
  constexpr std::size_t most_members = 16;
  Json object = Json::object();
  object.get_ref<Json::object_t&>().reserve(most_members);

  object["status"] = to_string(path.status);
  object["length"] = path.length;
  object["ground_length"] = path.ground_length;
  object["cost"] = path.cost;
  object["points"] = json_of(path.points);
  Json& links = object["links"] = Json::array();
  for (const PathLink& link : path.links) {
    Json& taken =
        links.emplace_back(Json{{"name", link.name}, {"area", link.area}, {"point", link.point}});
    if (!link.tags.empty()) taken["tags"] = link.tags;
    if (link.user_id) taken["user_id"] = *link.user_id;
  }
  object["snapped"] = Json::array_t{path.snapped[0], path.snapped[1]};  // infinity becomes null
  object["ends"] = Json::array_t{place_json(path.ends[0]), place_json(path.ends[1])};
  object["expanded"] = path.expanded;
  object["graph_cost"] = path.graph_cost;
  if (options.polygons) {
    Json& polygons = object["polygons"] = Json::array();
    for (const PolygonId polygon : path.polygons) polygons.push_back(polygon.value);
  }
  if (options.trace) object["trace"] = json_of(path.trace);
  return object;
}

}  // namespace navkiln
