#pragma once

#include <navkiln/mesh_queries.hpp>

#include "conversions.hpp"
#include "errors.hpp"
#include "interrupts.hpp"
#include "script.hpp"

// Stages in Python. Each stage class here hands its request to an adapter of `navkiln.stages`,
// which calls the user's class.
namespace navkiln::python {

// From the definition that the decorator leaves on a class.
Script script_of(const py::object& definition);

// Whether a planner in Python has been loaded. It needs the GIL.
bool knows_a_planner();

py::object object_of(const ParameterValue& value);

// What a stage may use while it is called. Python can keep it longer, but it is then empty.
struct Loan {
  Context* context = nullptr;
  const MeshQueries* queries = nullptr;
  const AreaCosts* costs = nullptr;
};

class Adapter {
 public:
  Adapter(py::object adapter, std::string culprit)
      : adapter_(hold(std::move(adapter))), culprit_(std::move(culprit)) {}

  // For an object that it has made, and that speaks for the same plugin.
  [[nodiscard]] Adapter for_part(py::object part) const { return {std::move(part), culprit_}; }

  // Runs `work(adapter)` with the GIL. It throws what the library can catch.
  template <class Work>
  auto use(const Work& work) const {
    const py::gil_scoped_acquire acquired;
    try {
      return work(*adapter_);
    } catch (const py::error_already_set& raised) {
      throw_through_library(raised, culprit_);
    } catch (const Cancelled&) {
      throw;
    } catch (const std::runtime_error& fault) {
      throw PluginError(culprit_ + " returned invalid output: " + fault.what());
    }
  }

  // The same for `work(adapter, loan)`.
  template <class Work>
  auto call(const Loan& loan, const Work& work) const {
    return use([&](const py::object& adapter) {
      const RunningStage running;
      const py::object lent = py::cast(loan, py::return_value_policy::copy);
      const auto take_back = [](Loan* copy) { *copy = {}; };
      const std::unique_ptr<Loan, decltype(take_back)> until_the_end(lent.cast<Loan*>(), take_back);
      return work(adapter, lent);
    });
  }

 private:
  Held adapter_;
  std::string culprit_;
};

// Null if the stage is not of that kind.
std::unique_ptr<Stage> make_tile_stage(std::string_view stage, const Adapter& adapter);
std::unique_ptr<Stage> make_mesh_stage(std::string_view stage, const Adapter& adapter);

}  // namespace navkiln::python
