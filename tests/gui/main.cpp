// The window's tests run off screen, with settings of their own, and fail on any warning from Qt.
#include <QApplication>

#include "tests/support/support.h"
#include "views/style/flat_style.h"

int main(int argc, char** argv) {
  testing::InitGoogleMock(&argc, argv);
  const layerheat::test::TempFolder settings;
  qputenv("XDG_CONFIG_HOME", settings.path().c_str());
  qputenv("XDG_STATE_HOME", settings.path().c_str());
  qputenv("QT_QPA_PLATFORM", "offscreen");
  QApplication::setAttribute(Qt::AA_DontUseNativeDialogs);
  const QApplication application(argc, argv);
  QApplication::setOrganizationName("LayerHeat");
  layerheat::use_flat_style();
  qInstallMessageHandler([](QtMsgType type, const QMessageLogContext& /*context*/,
                            const QString& text) {
    // The offscreen platform says so whenever a window has a minimum size.
    if (type != QtDebugMsg && type != QtInfoMsg && !text.startsWith("This plugin does not support"))
      ADD_FAILURE() << text.toStdString();
  });
  return RUN_ALL_TESTS();
}
