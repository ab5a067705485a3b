// layerheat: the commands. It links no Qt, whose loading alone takes longer than counting a model.
#include <unistd.h>

#include <cstring>

#include "app/cli/commands.h"
#include "app/cli/console.h"
#include "core/base/text.h"

int main(int argc, char** argv) {
  using namespace layerheat;
  return cli::run_program(argc, argv, [&](const cli::Arguments&) {
    const std::string window = program_folder() / "layerheat-window";
    execv(window.c_str(), argv);
    return cli::print_error({Fault::cannot_run, say("{} could not be started: {}.",
                                                    printable(window), std::strerror(errno))
                                                    .with(say("Reinstall LayerHeat."))});
  });
}
