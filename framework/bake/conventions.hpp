#pragma once

#include <navkiln/config.hpp>
#include <navkiln/context.hpp>
#include <navkiln/scene.hpp>
#include <span>
#include <string>

#include "settings.hpp"

// The up axis and the unit that a file declares stand in for `input.up` and `input.scale`, each
// where the config leaves it unset.
namespace navkiln {

// What `unify_conventions` does to each of some files.
struct Conversion {
  bool turns = false;
  bool scales = false;

  void apply(Scene& scene) const;

  bool operator==(const Conversion&) const = default;
};

Conversion conversion_for(std::span<const Convention> declared, const Config& config);

// Gives the scenes one convention. Where no value of a key suits them all, as when they disagree or
// X is up, they are converted to Y up or to metres. Otherwise their coordinates stay as they are.
void unify_conventions(std::span<Scene> scenes, const Config& config);

// The config, with what the scene declares under it.
Config with_convention(Config config, Convention declared);

// The settings as a mesh stores them. A key that would forbid a conversion is left unset, so that
// this config bakes the same mesh from the same files.
std::string stored_config(const Settings& settings, const Config& config, Convention declared);

// Warns if the config overrides the file in a way that is likely a slip.
void warn_of_override(const std::string& path, Convention declared, const Config& config,
                      Context& context);

}  // namespace navkiln
