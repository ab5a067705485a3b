#include "app/cli/commands.h"

#include <csignal>

#include "app/cli/console.h"

namespace layerheat::cli {

int run_program(int argc, char** argv, const std::function<int(const Arguments&)>& with_qt) {
  // A file past its size limit is then an error like a full disk.
  std::ignore = std::signal(SIGXFSZ, SIG_IGN);
  const auto status = guarded(Fault::cannot_run, [&] {
    const auto arguments = parse_command_line(argc, argv);
    if (!arguments) return arguments.error();
    or_fail(arguments->check_outputs());
    switch (arguments->command) {
      case Command::window:
      case Command::render: return with_qt(*arguments);
      case Command::compare: return compare_two(*arguments);
      case Command::inspect: return inspect(*arguments);
      case Command::tune: return tune(*arguments);
      case Command::check: return check(*arguments);
      case Command::tensorboard: return tensorboard(*arguments);
      case Command::doctor: return doctor(*arguments);
      case Command::ideal: return list_ideal_times(*arguments);
      case Command::predict:
        return arguments->list_gpus ? list_gpus(*arguments) : report(*arguments);
      case Command::put: return put(*arguments);
      case Command::without_rule: return list_without_rule(*arguments);
      case Command::worker:
        if (!arguments->relay_workers.empty()) relay(arguments->relay_workers);
        return start_worker();
      default: return report(*arguments);
    }
  });
  return status ? *status : print_error(status.error());
}

}  // namespace layerheat::cli
