#include <fmt/core.h>

#include <mutex>
#include <navkiln/crowd.hpp>

#include "crowd_run.hpp"
#include "interrupts.hpp"
#include "keywords.hpp"
#include "worlds.hpp"

namespace navkiln::python {
namespace {

// A crowd or a walker, which Python's threads take turns at.
template <class Moved>
class Handle {
 public:
  Handle(Moved moved, const PointReader& points) : reader(points), moved_(std::move(moved)) {}

  template <class Use>
  auto with(const Use& use) {
    const bool is_in_a_stage = RunningStage::is_on_this_thread();
    const GilReleased released;
    std::unique_lock lock(in_use_, std::try_to_lock);
    if (!lock && is_in_a_stage) {
      throw Error("a stage has used a crowd in the middle of its step", "use only the request");
    }
    if (!lock) lock.lock();
    return use(moved_);
  }

  const PointReader reader;

 private:
  Moved moved_;
  std::mutex in_use_;
};

using CrowdHandle = Handle<Crowd>;
using WalkerHandle = Handle<Walker>;

// With its own copy of the link, since another thread may step at once.
struct Event {
  CrowdEvent event;
  std::optional<std::string> link;
};

std::vector<Event> kept(std::span<const CrowdEvent> events) {
  std::vector<Event> copies;
  for (const CrowdEvent& event : events) {
    copies.push_back({event});
    if (event.link != nullptr) copies.back().link = event.link->name;
  }
  return copies;
}

py::list list_of(const std::vector<Event>& events) {
  py::list list;
  for (const auto& [event, link] : events) {
    const auto end = [has_link = link.has_value()](Vec3 point) {
      return has_link ? py::object(array_of(point)) : py::none();
    };
    list.append(py::make_tuple(number_of(event.agent), to_string(event.kind), link, end(event.from),
                               end(event.to)));
  }
  return list;
}

AgentOptions agent_options(const py::dict& given) {
  AgentOptions options;
  std::string on_arrival;
  Keywords(given)
      .take("mesh", options.mesh)
      .take("radius", options.radius)
      .take("speed", options.speed)
      .take("acceleration", options.acceleration)
      .take("arrival_distance", options.arrival_distance)
      .take("on_arrival", on_arrival)
      .take("stopping_distance", options.stopping_distance)
      .take("priority", options.priority)
      .take("layers", options.layers)
      .take("avoids", options.avoids)
      .take("manual_links", options.manual_links)
      .take("partial", options.partial)
      .take_bans(options)
      .finish();
  if (on_arrival.empty()) return options;
  if (on_arrival != "stay" && on_arrival != "leave") {
    throw Error(fmt::format("on_arrival is \"{}\"", on_arrival), R"(give "stay" or "leave")");
  }
  options.on_arrival = on_arrival == "stay" ? OnArrival::stay : OnArrival::leave;
  return options;
}

py::dict dict_of(const AgentOptions& options) {
  return py::dict(
      "mesh"_a = options.mesh, "radius"_a = options.radius, "speed"_a = options.speed,
      "acceleration"_a = options.acceleration, "arrival_distance"_a = options.arrival_distance,
      "on_arrival"_a = options.on_arrival == OnArrival::leave ? "leave" : "stay",
      "stopping_distance"_a = options.stopping_distance, "priority"_a = options.priority,
      "layers"_a = options.layers, "avoids"_a = options.avoids,
      "manual_links"_a = options.manual_links, "partial"_a = options.partial,
      "costs"_a = options.costs, "avoid"_a = options.avoid, "require"_a = options.require);
}

py::dict dict_of(const AgentState& state) {
  return py::dict(
      "position"_a = array_of(state.position), "polygon"_a = number_of(state.polygon),
      "id"_a = number_of(state.id), "status"_a = to_string(state.status), "paused"_a = state.paused,
      "stuck"_a = state.stuck, "radius"_a = state.radius, "velocity"_a = array_of(state.velocity),
      "preferred"_a = array_of(state.preferred), "remaining"_a = state.remaining,
      "destination"_a = state.destination ? py::object(array_of(*state.destination)) : py::none());
}

py::dict arrays_of(const std::vector<AgentState>& all) {
  py::list statuses;
  for (const AgentState& state : all) statuses.append(to_string(state.status));
  return py::dict(
      "ids"_a = column_of<std::int32_t>(all, [](const auto& state) { return number_of(state.id); }),
      "positions"_a = rows_of(all, [](const AgentState& state) { return row_of(state.position); }),
      "velocities"_a = rows_of(all, [](const AgentState& state) { return row_of(state.velocity); }),
      "remaining"_a = column_of<double>(all, &AgentState::remaining), "statuses"_a = statuses);
}

// How Python gives an argument of that type, and gets a result.
template <class Argument>
auto argument_of(const PointReader& reader, py::handle given) {
  if constexpr (std::is_same_v<Argument, Vec3>) {
    return reader.place(given).position;
  } else if constexpr (std::is_same_v<Argument, AgentId>) {
    return AgentId(std::min<std::uint64_t>(py::int_(given.attr("__index__")()).cast<std::int64_t>(),
                                           AgentId::none));
  } else if constexpr (std::is_same_v<Argument, AgentOptions>) {
    return agent_options(given.cast<py::dict>());
  } else if constexpr (std::is_same_v<Argument, WorldView>) {
    return given.cast<const WorldHandle&>().view;
  } else {
    return given.cast<Argument>();
  }
}

template <class Result>
py::object result_of(const Result& result) {
  if constexpr (std::is_same_v<Result, Vec3> || std::is_same_v<Result, std::vector<Vec3>>) {
    return array_of(result);
  } else if constexpr (std::is_same_v<Result, AgentState> || std::is_same_v<Result, AgentOptions>) {
    return dict_of(result);
  } else if constexpr (std::is_same_v<Result, std::vector<AgentState>>) {
    return arrays_of(result);
  } else if constexpr (std::is_same_v<Result, std::vector<Event>>) {
    return list_of(result);
  } else if constexpr (std::is_same_v<Result, AgentId>) {
    return py::int_(result.value);
  } else if constexpr (std::is_same_v<Result, std::string>) {
    return py::bytes(result);
  } else {
    return py::cast(result);
  }
}

template <class>
using AnyObject = py::handle;

template <class Moved, class Result, class... Arguments, class Function>
auto method_of(Function function) {
  return [function](Handle<Moved>& self, AnyObject<Arguments>... given) {
    const std::tuple arguments{argument_of<std::decay_t<Arguments>>(self.reader, given)...};
    return result_of(self.with([&](Moved& moved) {
      const auto call = [&](const auto&... each) { return (moved.*function)(each...); };
      if constexpr (std::is_void_v<Result>) {
        std::apply(call, arguments);
        return nullptr;
      } else if constexpr (std::is_same_v<Result, std::span<const CrowdEvent>>) {
        return kept(std::apply(call, arguments));
      } else {
        return std::apply(call, arguments);
      }
    }));
  };
}

// A function of a crowd or a walker, as a method of its handle.
template <class Moved, class Result, class... Arguments>
auto method(Result (Moved::*function)(Arguments...)) {
  return method_of<Moved, Result, Arguments...>(function);
}
template <class Moved, class Result, class... Arguments>
auto method(Result (Moved::*function)(Arguments...) const) {
  return method_of<Moved, Result, Arguments...>(function);
}

std::unique_ptr<CrowdHandle> make_crowd(const WorldHandle& world, const Config& config) {
  return without_gil(
      [&] { return std::make_unique<CrowdHandle>(Crowd(world.view, config), world.reader); });
}

std::unique_ptr<WalkerHandle> make_walker(const WorldHandle& world, py::handle position,
                                          const py::dict& given) {
  const Vec3 point = world.reader.place(position).position;
  const AgentOptions options = agent_options(given);
  return without_gil([&] {
    return std::make_unique<WalkerHandle>(Walker(world.view, point, options), world.reader);
  });
}

}  // namespace

void bind_crowds(py::module_& module) {
  module.def("steps_in", &cli::steps_in);
  py::class_<CrowdHandle>(module, "Crowd")
      .def(py::init(&make_crowd))
      .def("add_world", method(&Crowd::add_world))
      .def("configure", method(&Crowd::configure))
      .def("set_threads", method(&Crowd::set_threads))
      .def("add", method(&Crowd::add))
      .def("remove", method(&Crowd::remove))
      .def("set_destination", method(&Crowd::set_destination))
      .def("set_velocity", method(&Crowd::set_velocity))
      .def("stop", method(&Crowd::stop))
      .def("set_paused", method(&Crowd::set_paused))
      .def("set_options", method(&Crowd::set_options))
      .def("warp", method(&Crowd::warp))
      .def("correct_position", method(&Crowd::correct_position))
      .def("complete_link", method(&Crowd::complete_link))
      .def("step", method(py::overload_cast<>(&Crowd::step)))
      .def("step_by", method(py::overload_cast<double>(&Crowd::step)))
      .def("rate", method(&Crowd::rate))
      .def("time", method(&Crowd::time))
      .def("size", method(&Crowd::size))
      .def("has", method(&Crowd::has))
      .def("agent", method(&Crowd::agent))
      .def("options", method(&Crowd::options))
      .def("agents", method(py::overload_cast<>(&Crowd::agents, py::const_)))
      .def("path", method(&Crowd::path))
      .def("save", method(&Crowd::save))
      .def("restore", method(&Crowd::restore));

  py::class_<WalkerHandle>(module, "Walker")
      .def(py::init(&make_walker))
      .def("set_destination", method(&Walker::set_destination))
      .def("stop", method(&Walker::stop))
      .def("set_options", method(&Walker::set_options))
      .def("warp", method(&Walker::warp))
      .def("correct_position", method(&Walker::correct_position))
      .def("complete_link", method(&Walker::complete_link))
      .def("steer", method(&Walker::steer))
      .def("move", method(&Walker::move))
      .def("step", method(&Walker::step))
      .def("state", method(&Walker::state))
      .def("path", method(&Walker::path))
      .def("save", method(&Walker::save))
      .def("restore", method(&Walker::restore));
}

}  // namespace navkiln::python
