#include "shell.hpp"

#include <sys/wait.h>

#include <cstdlib>

namespace navkiln::test {

int Shell::run(const std::string& script) {
  const std::string path =
      word(bin) + ":" + word(std::filesystem::path(NAVKILN_CMAKE).parent_path());
  dir.write("script", "export LC_ALL=C PATH=" + path + ":\"$PATH\"\n" + script);
  const int status =
      // NOLINTNEXTLINE(bugprone-command-processor): the test types the commands that a user would
      std::system(("cd " + word(dir.path()) + " && sh -e script >output 2>&1").c_str());
  output = read_text(dir / "output");
  return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
}

void Shell::install_and_move() {
  ASSERT_EQ(run("cmake --install " + word(build_dir()) +
                " --prefix \"$PWD/first\"\nmv first 'moved here'"),
            0)
      << output;
  bin = dir / "moved here/bin";
}

}  // namespace navkiln::test
