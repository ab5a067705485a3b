// layerheat: the window, and the commands.
#include <QApplication>
#include <QLoggingCategory>
#include <clocale>
#include <csignal>

#include "app/client/site.h"

#include "app/cli/commands.h"
#include "app/cli/console.h"
#include "app/gui/compare_window.h"
#include "app/gui/main_window.h"
#include "views/wording.h"

namespace {

using namespace layerheat;

/// Qt takes over the user's locale; libraries that parse numbers must not get its decimal comma.
void keep_plain_numbers() { std::ignore = std::setlocale(LC_NUMERIC, "C"); }

/// The libraries look for these where they were built, and an installed tree may be anywhere.
void use_own_data() {
  for (const auto& [variable, folder] : {std::pair{"FONTCONFIG_FILE", "etc/fonts/fonts.conf"},
                                         {"XKB_CONFIG_ROOT", "share/X11/xkb"},
                                         {"XLOCALEDIR", "share/X11/locale"}}) {
    std::error_code ignored;
    if (const auto path = program_folder().parent_path() / folder; exists(path, ignored))
      setenv(variable, path.c_str(), 0);
  }
}

int open_window(const cli::Arguments& arguments, char** argv) {
  if (qEnvironmentVariableIsEmpty("DISPLAY") && qEnvironmentVariableIsEmpty("WAYLAND_DISPLAY") &&
      qEnvironmentVariableIsEmpty("QT_QPA_PLATFORM")) {
    return cli::complain({Fault::cannot_run,
                          "There is no display for the window. The commands need none: try "
                          "'layerheat stats MODEL', or 'layerheat --help'."});
  }
  int count = 1;
  const QApplication application(count, argv);
  keep_plain_numbers();
  QApplication::setOrganizationName("LayerHeat");
  QApplication::setApplicationName("LayerHeat");
  QApplication::setDesktopFileName("io.layerheat.LayerHeat");
  QApplication::setApplicationVersion(LAYERHEAT_VERSION);
  install_translations();
  if (arguments.models.size() == 2) {
    CompareWindow pair(arguments.look);
    pair.open(arguments.compare_request());
    pair.show();
    return QApplication::exec();
  }
  MainWindow window(arguments.look);
  if (!arguments.models.empty()) window.open(arguments.request(arguments.models[0]));
  window.show();
  return QApplication::exec();
}

int render(const cli::Arguments& arguments, char** argv) {
  qputenv("QT_QPA_PLATFORM", "offscreen");
  qunsetenv("QT_QPA_PLATFORMTHEME");
  int count = 1;
  // Containers and CI jobs often have no UTF-8 locale. Qt then picks one, with a long warning.
  QLoggingCategory::setFilterRules("default.warning=false");
  const QGuiApplication application(count, argv);
  QLoggingCategory::setFilterRules({});
  keep_plain_numbers();
  return cli::render(arguments);
}

}  // namespace

int main(int argc, char** argv) {
  std::ignore = std::signal(
      SIGXFSZ, SIG_IGN);  // A file past its size limit is then an error like a full disk.
  const auto status = guarded(Fault::cannot_run, [&] {
    use_own_data();
    const auto arguments = cli::parse_command_line(argc, argv);
    if (!arguments) return arguments.error();
    or_fail(arguments->check_outputs());
    switch (arguments->command) {
      case cli::Command::window: return open_window(*arguments, argv);
      case cli::Command::render: return render(*arguments, argv);
      case cli::Command::compare: return cli::compare_two(*arguments);
      case cli::Command::check: return cli::check(*arguments);
      case cli::Command::tensorboard: return cli::tensorboard(*arguments);
      case cli::Command::doctor: return cli::doctor(*arguments);
      case cli::Command::worker:
        if (!arguments->relay_workers.empty()) cli::relay(arguments->relay_workers);
        return cli::become_worker();
      default: return cli::report(*arguments);
    }
  });
  return status ? *status : cli::complain(status.error());
}
