#pragma once

#include <map>
#include <memory>
#include <navkiln/frame.hpp>
#include <optional>
#include <string>
#include <vector>

#include "catalog.hpp"
#include "stage_kinds.hpp"
#include "value.hpp"

namespace navkiln {

// One stage's table of a config, checked: which plugins run, and with what parameters.
class StageChoice {
 public:
  // Loads the plugins that `table` names. The defaults are only loaded when they are asked for.
  // `stored` is a mesh's table for the stage, which lies under `table`; what cannot be used of it
  // adds to `warnings`.
  StageChoice(const StageKind& kind, std::shared_ptr<const Catalog> catalog, Frame frame,
              const Value& table, const Value& stored, Names& warnings);

  [[nodiscard]] const StageKind& kind() const { return *kind_; }
  [[nodiscard]] const Catalog& catalog() const { return *catalog_; }

  // Those of `use`, else the defaults.
  [[nodiscard]] std::vector<VettedPlugin> plugins() const;

  [[nodiscard]] Loaded<Stage> create(const VettedPlugin& plugin) const;

  [[nodiscard]] std::string to_toml() const;

 private:
  struct Tuned {
    VettedPlugin plugin;
    Parameters parameters;
  };

  [[nodiscard]] std::vector<VettedPlugin> read_use(const Value& use) const;
  void restore_use(const Value& use, Names& warnings);
  void restore_parameters(const Value& stored, Names& warnings);
  void read_parameters(const Value& table);
  [[noreturn]] void refuse_loose_key(const Value& member) const;
  Parameters& parameters_to_change(const VettedPlugin& plugin);
  [[nodiscard]] Parameters parameters_of(const VettedPlugin& plugin) const;
  [[nodiscard]] std::string parameters_to_toml(const VettedPlugin& plugin) const;

  const StageKind* kind_;
  std::shared_ptr<const Catalog> catalog_;
  Frame frame_;
  std::optional<std::vector<VettedPlugin>> chosen_;
  std::map<std::string, Tuned> tuned_;  // the plugins that have a table, by name
};

}  // namespace navkiln
