#pragma once

#include <navkiln/world.hpp>
#include <string>

// Markdown tables of what the cost of an edit should not grow with.
namespace navkiln::bench {

// Edits that lie far apart in a town `size` wide, as one list and one by one.
std::string report_edit_lists(const World& town, double size, int repeats);

// One edit among many others, on a floor that is one polygon.
std::string report_crowded_floors(int repeats);

}  // namespace navkiln::bench
