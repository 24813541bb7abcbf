#pragma once

#include "arguments.hpp"

namespace navkiln::cli {

Exit run_bake(const Arguments& arguments);
Exit run_join(const Arguments& arguments);
Exit run_import(const Arguments& arguments);
Exit run_path(const Arguments& arguments);
Exit run_crowd(const Arguments& arguments);
Exit run_export(const Arguments& arguments);
Exit run_info(const Arguments& arguments);
Exit run_diff(const Arguments& arguments);
Exit run_compare(const Arguments& arguments);
Exit run_tune(const Arguments& arguments);
Exit run_serve(const Arguments& arguments);
Exit run_view(const Arguments& arguments);
Exit run_plugins(const Arguments& arguments);
Exit run_plugins_new(const Arguments& arguments);
Exit run_plugins_test(const Arguments& arguments);

}  // namespace navkiln::cli
