#include "scripts.hpp"

#include <navkiln/stages/planner.hpp>

#include "encoding.hpp"
#include "schema_words.hpp"
#include "worlds.hpp"

namespace navkiln::python {
namespace {

bool has_loaded_planner = false;

Capability capability_of(const std::string& name) {
  for (int number = 0;; ++number) {
    const auto capability = static_cast<Capability>(number);
    if (cli::capability_name(capability) == name) return capability;
    if (capability == Capability::vector_maps) throw Error("there is no capability " + name);
  }
}

ParameterValue default_of(const std::string& type, const py::object& value) {
  if (type == "flag") return value.cast<bool>();
  if (type == "integer") return value.cast<std::int64_t>();
  if (type == "number") return value.cast<double>();
  if (type == "text") return value.cast<std::string>();
  if (type == "texts") return value.cast<std::vector<std::string>>();
  if (type == "points") return points_of(value, "a default");
  return InputFile{};
}

template <class Plain>
py::object object_of_kind(const Plain& plain) {
  return py::cast(plain);
}

py::object object_of_kind(const std::vector<Vec3>& points) { return array_of(points); }

py::object object_of_kind(const InputFile& file) {
  return py::module_::import("navkiln.stages")
      .attr("InputFile")(valid_utf8(file.path), py::bytes(file.content));
}

PluginInfo info_of(const py::object& definition) {
  const auto text = [](py::handle object, const char* name) {
    return object.attr(name).cast<std::string>();
  };
  PluginInfo info{.name = text(definition, "name"),
                  .summary = text(definition, "summary"),
                  .citation = text(definition, "citation")};
  for (const py::handle name : definition.attr("capabilities")) {
    info.capabilities.push_back(capability_of(name.cast<std::string>()));
  }
  for (const py::handle parameter : definition.attr("parameters")) {
    info.parameters.push_back(
        {.name = text(parameter, "name"),
         .default_value = default_of(text(parameter, "type"), parameter.attr("default")),
         .min = parameter.attr("min").cast<double>(),
         .max = parameter.attr("max").cast<double>(),
         .choices = parameter.attr("choices").cast<std::vector<std::string>>(),
         .unit = text(parameter, "unit"),
         .help = text(parameter, "help")});
  }
  return info;
}

Script load_file(const std::filesystem::path& file) {
  const py::gil_scoped_acquire acquired;
  try {
    return script_of(py::module_::import("navkiln.stages.files").attr("load")(file));
  } catch (const py::error_already_set& raised) {
    throw_through_library(raised, file.string() + ": loading the plugin");
  }
}

template <class Lent>
Lent& still(Lent* lent) {
  if (lent != nullptr) return *lent;
  throw Error("a stage has used the context or the queries of a call that has ended",
              "keep only arrays from one call to the next");
}

PolygonId polygon_of(const Loan& loan, std::int64_t number) {
  return id_of<PolygonId>(number, still(loan.queries).mesh().polygons.size(), "polygon");
}

Vec3 finite_point(py::handle given) {
  const Vec3 point = PointReader().place(given).position;
  if (!is_finite(point)) throw Error("a point of a stage's query is not finite");
  return point;
}

py::object nearest(const Loan& loan, py::handle given, double across, double height) {
  const Vec3 point = finite_point(given);
  if (!(across >= 0 && height >= 0)) throw Error("a snap cannot be negative");
  const auto found = still(loan.queries).nearest(point, {across, height}, loan.costs);
  if (!found) return py::none();
  return tuple_of(*found);
}

std::optional<double> walk_straight(const Loan& loan, py::handle from, std::int64_t from_polygon,
                                    py::handle to, std::int64_t to_polygon) {
  const MeshPoint start{finite_point(from), polygon_of(loan, from_polygon)};
  const MeshPoint end{finite_point(to), polygon_of(loan, to_polygon)};
  const MeshQueries& queries = still(loan.queries);
  if (loan.costs != nullptr) return queries.walk_straight(start, end, *loan.costs, nullptr);
  const AreaCosts plain{std::vector<double>(queries.mesh().area_names.size(), 1)};
  return queries.walk_straight(start, end, plain, nullptr);
}

}  // namespace

bool knows_a_planner() { return has_loaded_planner; }

py::object object_of(const ParameterValue& value) {
  return std::visit([](const auto& each) { return object_of_kind(each); }, value);
}

Script script_of(const py::object& definition) {
  Script script{.stage = definition.attr("stage").cast<std::string>(),
                .info = info_of(definition),
                .code_hash = definition.attr("code_hash").cast<std::uint64_t>(),
                .imports = definition.attr("imports").cast<std::vector<std::filesystem::path>>()};
  has_loaded_planner |= script.stage == Planner::stage;
  const Adapter maker(definition, "the plugin " + script.stage + "/" + script.info.name);
  script.create = [maker, stage = script.stage](const Parameters& parameters) {
    const Adapter adapter = maker.use([&](const py::object& defined) {
      py::dict values;
      for (const auto& [name, value] : parameters.values) values[py::str(name)] = object_of(value);
      return maker.for_part(defined.attr("create")(values));
    });
    std::unique_ptr<Stage> made = make_tile_stage(stage, adapter);
    return made ? std::move(made) : make_mesh_stage(stage, adapter);
  };
  return script;
}

// The functions of a loan keep the GIL, so it cannot be taken back while one runs.
void bind_scripts(py::module_& module) {
  set_script_loader(load_file);
  module.attr("script_loader") =
      py::capsule(reinterpret_cast<void*>(&load_file), "_navkiln.script_loader");
  py::class_<Loan>(module, "Loan")
      .def("warn",
           [](const Loan& self, const std::string& text) { still(self.context).warn(text); })
      .def("seed", [](const Loan& self) { return still(self.context).seed(); })
      .def("stop_if_cancelled", [](const Loan& self) { still(self.context).stop_if_cancelled(); })
      .def("count", [](const Loan& self, const std::string& name,
                       std::int64_t amount) { still(self.context).count(name, amount); })
      .def("add_time",
           [](const Loan& self, const std::string& name, std::int64_t nanoseconds) {
             still(self.context).add_time(name, std::chrono::nanoseconds(nanoseconds));
           })
      .def("nearest", &nearest)
      .def("walk_straight", &walk_straight)
      .def("height", [](const Loan& self, std::int64_t polygon, py::handle given) {
        const Vec3 point = finite_point(given);
        return still(self.queries).height(polygon_of(self, polygon), point);
      });
}

}  // namespace navkiln::python
