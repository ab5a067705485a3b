// layerheat-window: the window and `render`. layerheat starts it with its own arguments.
#include <QApplication>
#include <QLoggingCategory>
#include <clocale>

#include "app/cli/commands.h"
#include "app/cli/console.h"
#include "app/engine/files.h"
#include "app/engine/workers/site.h"
#include "app/gui/compare_window.h"
#include "app/gui/main_window.h"
#include "app/window_program/render.h"
#include "views/style/flat_style.h"
#include "views/style/wording.h"

namespace {

using namespace layerheat;

/// Qt takes over the user's locale; libraries that parse numbers must not get its decimal comma.
void keep_plain_numbers() { std::ignore = std::setlocale(LC_NUMERIC, "C"); }

/// Points the libraries to the bundled font, keyboard and locale data. They would look where they
/// were built, and an installed tree may be anywhere.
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
    return cli::print_error(
        {Fault::cannot_run,
         for_command_line(
             "There is no display for the window. The commands need none: try 'layerheat "
             "stats MODEL', or 'layerheat --help'.")});
  }
  int count = 1;
  const QApplication application(count, argv);
  keep_plain_numbers();
  QApplication::setOrganizationName("LayerHeat");
  QApplication::setApplicationName("LayerHeat");
  QApplication::setDesktopFileName("io.layerheat.LayerHeat");
  QApplication::setApplicationVersion(LAYERHEAT_VERSION);
  install_translations();
  use_flat_style();
  if (arguments.is_pair()) {
    CompareWindow pair(arguments.view);
    pair.open(arguments.compare_request());
    pair.show();
    return QApplication::exec();
  }
  MainWindow window(arguments.view,
                    arguments.models.empty()
                        ? std::nullopt
                        : std::optional(arguments.model_request(arguments.models[0])));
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
  return cli::run_program(argc, argv, [&](const cli::Arguments& arguments) {
    use_own_data();
    if (!arguments.models.empty()) prepare_to_read(arguments.models[0]);
    return arguments.command == cli::Command::window ? open_window(arguments, argv)
                                                     : render(arguments, argv);
  });
}
