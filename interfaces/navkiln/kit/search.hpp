#pragma once

// The parts of a best-first search, and a mesh as a grid to run one on.

#include <navkiln/kit/search/cell_graph.hpp>
#include <navkiln/kit/search/cell_grid.hpp>
#include <navkiln/kit/search/expansion.hpp>
#include <navkiln/kit/search/link_rates.hpp>
#include <navkiln/kit/search/node_table.hpp>
#include <navkiln/kit/search/open_list.hpp>
#include <navkiln/kit/search/prepared_grid.hpp>
#include <navkiln/kit/search/zeroed_table.hpp>
