#include "views/wording.h"

#include <QFontDatabase>
#include <QFontInfo>
#include <QGuiApplication>
#include <QLibraryInfo>
#include <QLocale>
#include <QPointer>
#include <QRegularExpression>
#include <QTranslator>
#include <algorithm>

#include "views/message_templates.h"
#include "views/theme.h"

namespace layerheat {
namespace {

/// Empty in English. The application owns them.
QList<QPointer<QTranslator>>& translators() {
  static QList<QPointer<QTranslator>> installed;
  return installed;
}

/// As in the names of the .qm files; empty for English.
QString preferred_language() {
  for (const QString& name : QLocale().uiLanguages()) {
    const QLocale locale(name);
    if (locale.language() == QLocale::English) break;
    if (locale.language() == QLocale::German) return "de";
    if (locale.language() == QLocale::Chinese && locale.script() == QLocale::SimplifiedHanScript)
      return "zh_CN";
  }
  return {};
}

void install(const QString& file) {
  auto* translator = new QTranslator(QCoreApplication::instance());
  translators() << translator;
  if (translator->load(file)) QCoreApplication::installTranslator(translator);
}

/// Left to itself, the system may draw Han characters in their Japanese forms.
void add_chinese_font() {
  QStringList families{"Noto Sans CJK SC", "Noto Sans SC", "Source Han Sans SC",
                       "Source Han Sans CN", "WenQuanYi Micro Hei"};
  const QStringList installed = QFontDatabase::families(QFontDatabase::SimplifiedChinese);
  families << installed;
  const auto found = std::ranges::find_if(
      families, [&](const QString& family) { return installed.contains(family); });
  if (found == families.end()) return;
  QFont font = QGuiApplication::font();
  // An alias such as "Sans Serif" would lose against the real family behind it.
  const QString usual = QFontInfo(font).family();
  // Even in a Chinese locale that can be the Korean or Japanese face of a CJK collection.
  font.setFamilies(usual.contains("CJK") ? QStringList{*found} : QStringList{usual, *found});
  QGuiApplication::setFont(font);
}

QString looked_up(const char* context, const QString& english) {
  return QCoreApplication::translate(context, english.toUtf8().constData());
}

/// A name, or words around one number: "convolution", "64 channels".
QString formula_part(const QString& english) {
  static const QRegularExpression number(R"(\d[\d,]*|\?)");
  const QRegularExpressionMatch found = number.match(english);
  if (!found.hasMatch()) return looked_up("Formula", english);
  const QString source =
      QString(english).replace(found.capturedStart(), found.capturedLength(), "%1");
  return looked_up("Formula", source).arg(found.captured());
}

}  // namespace

void install_translations() {
  qDeleteAll(translators());
  translators().clear();
  const QString language = preferred_language();
  if (language.isEmpty()) return;
  install(QLibraryInfo::path(QLibraryInfo::TranslationsPath) + "/qtbase_" + language);
  install(":/translations/layerheat_" + language);
  if (language == "zh_CN") add_chinese_font();
}

QString term(std::string_view word) { return looked_up("Term", qt(word).replace('_', ' ')); }

QString formula_text(std::string_view line) {
  if (translators().empty()) return qt(line);
  static const QRegularExpression form("^(.+): (.*) = (.+)$");
  const QRegularExpressionMatch parts = form.match(qt(line));
  if (!parts.hasMatch()) return formula_part(qt(line));
  QStringList factors = parts.captured(2).split(" × ");
  for (QString& factor : factors) factor = formula_part(factor);
  return QString("%1: %2 = %3")
      .arg(formula_part(parts.captured(1)), factors.join(" × "), parts.captured(3));
}

QString cell_text(const Cell& cell, Unit unit) {
  if (const auto* blank = std::get_if<Cell::Blank>(&cell.value)) return term(blank->reason);
  const std::string text = readable(cell, unit);
  if (std::holds_alternative<bool>(cell.value)) return term(text);
  const auto* shapes = std::get_if<Cell::Shapes>(&cell.value);
  const bool has_words = shapes != nullptr && shapes->size() > 2;
  return has_words && !translators().empty() ? translate_message(qt(text)) : qt(text);
}

QString for_window(std::string_view message) {
  // The translations name the window's controls themselves; the rest is for what stays English.
  QString text = translators().empty() ? qt(message) : translate_message(qt(message));
  const bool translated = text != qt(message);
  static const QRegularExpression named_option(R"(--(?:input|value|dim) (\S+=))");
  text.replace("with --input, --value or --data", "under Inputs, or start LayerHeat with --data");
  text.replace("with --input or --dim", "under Inputs");
  text.replace("with --input.", "under Inputs.");
  text.replace(", or ask for more runs", "");
  text.replace("use --device cpu", "choose CPU under Device");
  text.replace("leave --batch out", "clear the batch sizes under Profile Settings");
  text.replace("Leave --batch out", "Clear the batch sizes under Profile Settings");
  text.replace("With --device cpu", "With CPU under Device,");
  text.replace("eave --precision out", "eave the precision under Profile Settings as in the file");
  if (text.contains(named_option))
    text.replace(named_option, "\\1").append(translated ? "" : " Type it under Inputs.");
  return text;
}

}  // namespace layerheat
