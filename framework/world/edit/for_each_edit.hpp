#pragma once

#include <navkiln/error.hpp>
#include <navkiln/world_edit.hpp>
#include <span>
#include <string>

namespace navkiln {

// Calls `take(edit)` for each in turn. Among several, the error of a bad one starts "edits[N]: ",
// since a name may stand in a list more than once.
template <class AnyEdit, class Take>
void for_each_edit(std::span<const AnyEdit> edits, const Take& take) {
  for (std::size_t i = 0; i < edits.size(); ++i) {
    try {
      take(edits[i]);
    } catch (const PluginError&) {
      throw;
    } catch (const OverEditBudget&) {
      throw;  // the whole list is at fault
    } catch (const Error& error) {
      if (edits.size() == 1) throw;
      throw Error("edits[" + std::to_string(i) + "]: " + error.what());
    }
  }
}

}  // namespace navkiln
