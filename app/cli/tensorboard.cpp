#include "app/cli/commands.h"
#include "app/cli/console.h"
#include "app/engine/files.h"

namespace layerheat::cli {

int tensorboard(const Arguments& arguments) {
  const auto& model = arguments.models.at(0);
  const auto analysis =
      engine::analyse(arguments.analysis_request(model, arguments.profile), console_job());
  if (!analysis) return print_error(analysis.error(), model);
  print_caveats(*analysis, arguments);
  const auto written = write_event_file(arguments.logdir, View(*analysis));
  return written ? write_output(arguments, written->string() + '\n') : print_error(written.error());
}

}  // namespace layerheat::cli
