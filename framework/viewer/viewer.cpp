#include "viewer.hpp"

#include <mutex>
#include <navkiln/world.hpp>
#include <nlohmann/json.hpp>

#include "controls.hpp"
#include "drawings.hpp"
#include "edit_lists.hpp"
#include "page_files.hpp"
#include "path_json.hpp"
#include "replies.hpp"
#include "steps.hpp"

namespace navkiln::viewer {
namespace {

using server::json_reply;
using server::Lane;
using server::Refusal;
using server::Reply;
using server::Request;

// Not `Json`, whose objects copy their members as they grow, and so recurse into a deep body.
nlohmann::json body_of(const Request& request) {
  return nlohmann::json::parse(request.body, nullptr, false);
}

Reply packet_reply(std::string packet) {
  return {.body = std::move(packet), .content_type = "application/octet-stream"};
}

Json describe_mesh(const NavMesh& mesh) {
  Json described = json_of(summarize(mesh));
  described["area_names"] = mesh.area_names;
  return described;
}

const char* kind_of(const Outcome& outcome) {
  if (!outcome.source) return "mesh";
  return outcome.source->map ? "map" : "level";
}

// The subject as it was last baked, which every open page shares.
class Viewer {
 public:
  Viewer(server::Server& server, Subject subject)
      : server_(server),
        subject_(std::move(subject)),
        installed_(list_plugins({}, subject_.config)),
        controls_(installed_, subject_.agent) {
    show(open_subject(subject_, subject_.config), Json::object());
  }

  [[nodiscard]] std::vector<std::string> complaints() const {
    const Outcome& outcome = shown()->outcome;
    std::vector<std::string> all = outcome.result.warnings;
    if (!outcome.failure.empty()) all.push_back(outcome.failure);
    return all;
  }

  Reply state(const Request& /*request*/) { return shown()->state; }

  Reply config(const Request& /*request*/) {
    return {.body = shown()->outcome.prepared.config, .content_type = "application/toml"};
  }

  Reply level(const Request& /*request*/) {
    const auto now = shown();
    return packet_reply(draw_level(now->outcome.prepared.scene, now->outcome.origin));
  }

  // The mesh as a list of edits leaves it.
  Reply mesh(const Request& request) {
    const auto now = shown();
    const Outcome& outcome = now->outcome;
    const std::vector<WorldEdit> edits = server::edits_in(request, server_.limits());
    if (!outcome.mesh) throw Error(outcome.failure);
    if (edits.empty()) return packet_reply(draw_mesh(*outcome.mesh, outcome.origin));
    const MeshSet edited = apply_edits(outcome.result.meshes, edits, outcome.config).meshes;
    return packet_reply(draw_mesh(*edited.mesh(subject_.agent), outcome.origin));
  }

  Reply bake(const Request& request) {
    if (!shown()->outcome.source) throw Error("a finished mesh cannot be baked", "view the level");
    const nlohmann::json changes = body_of(request);
    Outcome outcome = open_subject(subject_, controls_.apply(changes, subject_.config));
    if (!outcome.mesh) throw Error(outcome.failure);
    show(std::move(outcome), changes);
    return state(request);
  }

  Reply sketch(const Request& request) {
    const nlohmann::json focus = body_of(request);
    const auto is_number = [](const auto& item) { return item.is_number(); };
    if (!focus.is_array() || focus.size() != 3 || !std::ranges::all_of(focus, is_number)) {
      throw Refusal(400, "body", "the body is not a point", "send [x, y, z]");
    }
    const auto now = shown();
    const Vec3 point = now->outcome.prepared.frame.from_level({focus[0], focus[1], focus[2]});
    steps_ = sketch_steps(subject_, now->outcome, point);
    return json_reply({{"names", steps_.names}, {"whole", steps_.whole}, {"cells", window_cells}});
  }

  Reply step(const Request& request) {
    for (std::size_t i = 0; i < steps_.packets.size(); ++i) {
      if (request.parameters.front() == std::to_string(i)) return packet_reply(steps_.packets[i]);
    }
    throw Refusal(404, "step", "there is no such step", "the level was baked again: reload");
  }

 private:
  struct Shown {
    Outcome outcome;
    Reply state;
  };

  [[nodiscard]] std::shared_ptr<const Shown> shown() const {
    const std::scoped_lock lock(lock_);
    return shown_;
  }

  [[nodiscard]] std::string map_name() const { return subject_.files.front().stem().string(); }

  void show(Outcome outcome, const Json& changes) {
    std::vector<std::string>& warnings = outcome.result.warnings;
    const auto add_new = [&](const std::vector<std::string>& more) {
      for (const std::string& warning : more) {
        if (std::ranges::count(warnings, warning) == 0) warnings.push_back(warning);
      }
    };
    add_new(installed_.warnings);
    if (outcome.mesh) add_new(server_.put_map(map_name(), outcome.result.meshes, outcome.config));

    Reply reply = json_reply(describe(outcome, changes));
    steps_ = {};
    const std::scoped_lock lock(lock_);
    shown_ = std::make_shared<const Shown>(Shown{std::move(outcome), std::move(reply)});
  }

  [[nodiscard]] Json describe(const Outcome& outcome, const Json& changes) const {
    const Agent agent = outcome.mesh ? outcome.mesh->agent : Agent();
    return {{"file", subject_.files.front().filename().string()},
            {"map", map_name()},
            {"kind", kind_of(outcome)},
            {"up", outcome.prepared.frame.up == Frame::Up::y ? "y" : "z"},
            {"origin", json_of(outcome.origin)},
            {"low", json_of(outcome.bounds.low - outcome.origin)},
            {"high", json_of(outcome.bounds.high - outcome.origin)},
            {"cell", outcome.prepared.cell},
            {"agent", {{"height", agent.height}, {"climb", agent.climb}}},
            {"mesh", outcome.mesh ? describe_mesh(*outcome.mesh) : Json()},
            {"bake_ms", outcome.result.bake_ms},
            {"failure", outcome.failure},
            {"warnings", outcome.result.warnings},
            {"changes", changes},
            {"sections", controls_.describe(outcome.prepared.config)}};
  }

  server::Server& server_;
  Subject subject_;
  PluginList installed_;
  Controls controls_;
  Steps steps_;  // for the background lane alone

  mutable std::mutex lock_;
  std::shared_ptr<const Shown> shown_;
};

}  // namespace

std::vector<std::string> add_viewer(server::Server& server, const Subject& subject) {
  for (server::Route& route : page_routes()) server.add_route(std::move(route));

  const auto viewer = std::make_shared<Viewer>(server, subject);
  const auto add = [&](const char* method, const char* pattern, Lane lane, auto answer) {
    server.add_route({method, pattern, lane, std::bind_front(answer, viewer)});
  };
  add("GET", "/viewer/state", Lane::at_once, &Viewer::state);
  add("GET", "/viewer/config", Lane::at_once, &Viewer::config);
  add("GET", "/viewer/level", Lane::queries, &Viewer::level);
  add("POST", "/viewer/mesh", Lane::queries, &Viewer::mesh);
  add("POST", "/viewer/bake", Lane::background, &Viewer::bake);
  add("POST", "/viewer/steps", Lane::background, &Viewer::sketch);
  add("GET", "/viewer/steps/{step}", Lane::background, &Viewer::step);
  return viewer->complaints();
}

}  // namespace navkiln::viewer
