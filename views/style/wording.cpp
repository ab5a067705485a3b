#include "views/style/wording.h"

#include <QFontDatabase>
#include <QFontInfo>
#include <QGuiApplication>
#include <QLibraryInfo>
#include <QLocale>
#include <QPointer>
#include <QRegularExpression>
#include <QTranslator>
#include <algorithm>
#include <atomic>

#include "core/base/text.h"
#include "views/style/theme.h"

namespace layerheat {
namespace {

/// Returns the installed translators, which the application owns. English needs none.
QList<QPointer<QTranslator>>& translators() {
  static QList<QPointer<QTranslator>> installed;
  return installed;
}

/// Exports read this on another thread.
std::atomic<bool>& has_decimal_comma() {
  static std::atomic<bool> has = false;
  return has;
}

/// Returns the language as the names of the .qm files have it, or an empty text for English.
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
  // Even in a Chinese locale, the usual font can be the Korean or Japanese face of a CJK font.
  font.setFamilies(usual.contains("CJK") ? QStringList{*found} : QStringList{usual, *found});
  QGuiApplication::setFont(font);
}

/// The words that `term` gets, for lupdate to find. A test checks them against the enumerations.
[[maybe_unused]] constexpr std::array terms{QT_TRANSLATE_NOOP("Term", "activation"),
                                            QT_TRANSLATE_NOOP("Term", "added"),
                                            QT_TRANSLATE_NOOP("Term", "another kernel"),
                                            QT_TRANSLATE_NOOP("Term", "another layout"),
                                            QT_TRANSLATE_NOOP("Term", "another precision"),
                                            QT_TRANSLATE_NOOP("Term", "attention"),
                                            QT_TRANSLATE_NOOP("Term", "between nodes"),
                                            QT_TRANSLATE_NOOP("Term", "backward"),
                                            QT_TRANSLATE_NOOP("Term", "communication"),
                                            QT_TRANSLATE_NOOP("Term", "forward"),
                                            QT_TRANSLATE_NOOP("Term", "optimizer"),
                                            QT_TRANSLATE_NOOP("Term", "buffer"),
                                            QT_TRANSLATE_NOOP("Term", "cache"),
                                            QT_TRANSLATE_NOOP("Term", "cast"),
                                            QT_TRANSLATE_NOOP("Term", "changed"),
                                            QT_TRANSLATE_NOOP("Term", "compute"),
                                            QT_TRANSLATE_NOOP("Term", "constant"),
                                            QT_TRANSLATE_NOOP("Term", "control"),
                                            QT_TRANSLATE_NOOP("Term", "convolution"),
                                            QT_TRANSLATE_NOOP("Term", "copy"),
                                            QT_TRANSLATE_NOOP("Term", "cpu fallback"),
                                            QT_TRANSLATE_NOOP("Term", "elementwise"),
                                            QT_TRANSLATE_NOOP("Term", "embedding"),
                                            QT_TRANSLATE_NOOP("Term", "faster than predicted"),
                                            QT_TRANSLATE_NOOP("Term", "slower than predicted"),
                                            QT_TRANSLATE_NOOP("Term", "fused"),
                                            QT_TRANSLATE_NOOP("Term", "gained fusion"),
                                            QT_TRANSLATE_NOOP("Term", "idle"),
                                            QT_TRANSLATE_NOOP("Term", "imported"),
                                            QT_TRANSLATE_NOOP("Term", "input"),
                                            QT_TRANSLATE_NOOP("Term", "launch"),
                                            QT_TRANSLATE_NOOP("Term", "launch overhead"),
                                            QT_TRANSLATE_NOOP("Term", "layout"),
                                            QT_TRANSLATE_NOOP("Term", "layout conversion"),
                                            QT_TRANSLATE_NOOP("Term", "less work"),
                                            QT_TRANSLATE_NOOP("Term", "lost fusion"),
                                            QT_TRANSLATE_NOOP("Term", "measured"),
                                            QT_TRANSLATE_NOOP("Term", "memory"),
                                            QT_TRANSLATE_NOOP("Term", "more work"),
                                            QT_TRANSLATE_NOOP("Term", "movement"),
                                            QT_TRANSLATE_NOOP("Term", "nodes"),
                                            QT_TRANSLATE_NOOP("Term", "no time"),
                                            QT_TRANSLATE_NOOP("Term", "norm"),
                                            QT_TRANSLATE_NOOP("Term", "not run"),
                                            QT_TRANSLATE_NOOP("Term", "other layers"),
                                            QT_TRANSLATE_NOOP("Term", "overlap"),
                                            QT_TRANSLATE_NOOP("Term", "param"),
                                            QT_TRANSLATE_NOOP("Term", "pool"),
                                            QT_TRANSLATE_NOOP("Term", "predicted"),
                                            QT_TRANSLATE_NOOP("Term", "product"),
                                            QT_TRANSLATE_NOOP("Term", "profiler"),
                                            QT_TRANSLATE_NOOP("Term", "recurrent"),
                                            QT_TRANSLATE_NOOP("Term", "reduction"),
                                            QT_TRANSLATE_NOOP("Term", "removed"),
                                            QT_TRANSLATE_NOOP("Term", "resample"),
                                            QT_TRANSLATE_NOOP("Term", "same"),
                                            QT_TRANSLATE_NOOP("Term", "selection"),
                                            QT_TRANSLATE_NOOP("Term", "shape"),
                                            QT_TRANSLATE_NOOP("Term", "transform"),
                                            QT_TRANSLATE_NOOP("Term", "unattributed"),
                                            QT_TRANSLATE_NOOP("Term", "unexplained"),
                                            QT_TRANSLATE_NOOP("Term", "unknown"),
                                            QT_TRANSLATE_NOOP("Term", "view"),
                                            QT_TRANSLATE_NOOP("Term", "yes")};

}  // namespace

QString elided_path(const QString& path, const QFontMetricsF& metrics, double width) {
  const double whole = metrics.horizontalAdvance(path);
  if (whole <= width) return path;
  const std::string text = path.toStdString();
  const double estimate = static_cast<double>(path.size()) * std::max(width, 0.0) / whole;
  for (auto letters = static_cast<std::size_t>(estimate) + 2; letters > 1; --letters) {
    QString shorter = qt(cut_in_middle(text, letters));
    if (metrics.horizontalAdvance(shorter) <= width) return shorter;
  }
  return "…";
}

bool drop_outer_module(QString& path) {
  static const QRegularExpression first_name(R"(^[^./ ]*[./]([\d*\[][^./ ]*[./])*(?=[A-Za-z_]))");
  const qsizetype length = first_name.match(path).capturedLength();
  path.remove(0, length);
  return length > 0;
}

void install_translations() {
  qDeleteAll(translators());
  translators().clear();
  const QString language = preferred_language();
  has_decimal_comma() = language == "de";
  if (language.isEmpty()) return;
  install(QLibraryInfo::path(QLibraryInfo::TranslationsPath) + "/qtbase_" + language);
  install(":/translations/layerheat_" + language);
  if (language == "zh_CN") add_chinese_font();
}

QString local_number(QString text) {
  for (QChar& letter : has_decimal_comma() ? std::span(text) : std::span<QChar>()) {
    if (letter == '.' || letter == ',') letter = letter == '.' ? u',' : u'.';
  }
  return text;
}

QString local_figures(const QString& text) {
  if (!has_decimal_comma()) return text;
  static const QRegularExpression figure(
      R"((?<![\w.,/'"{\[])(?<!\w-)(\d{1,3}(,\d{3})+(\.\d+)?(?![\w]|[.,]\d)|)"
      R"(\d+\.\d+(?=[%×](?!\d)| ([kMGTPEB]|[KMGTPE]iB|[nµm]?s|dB|[kMGTPE]?(FLOP|B)/s)(?!\w|\.\w))))",
      QRegularExpression::UseUnicodePropertiesOption);
  QString result = text;
  for (const QRegularExpressionMatch& found : figure.globalMatch(text))
    result.replace(found.capturedStart(), found.capturedLength(), local_number(found.captured()));
  return result;
}

QString term(std::string_view word) {
  return QCoreApplication::translate("Term", qt(word).replace('_', ' ').toUtf8().constData());
}

QString cell_text(const Cell& cell, Unit unit) {
  if (const auto* blank = std::get_if<Cell::Blank>(&cell.value)) return term(blank->reason);
  if (const auto* shapes = std::get_if<Cell::Shapes>(&cell.value))
    return for_window(shape_words(*shapes));
  if (cell.words) return for_window(*cell.words);
  const std::string text = readable(cell, unit);
  if (cell.number()) return local_number(qt(text));
  return std::holds_alternative<bool>(cell.value) ? term(text) : qt(text);
}

QString for_window(const Message& message) {
  // Mark the bare numbers, so that no figure is converted twice.
  static const QRegularExpression bare(R"(^[-+−]?\d+\.\d+(e[-+]\d+)?$)");
  const QString text = qt(message.printable_text(Place::window, [](const std::string& id) {
    if (has_decimal_comma() && qt(id).contains(bare)) return replace_all(id, ".", "\uE001");
    // An id that is no message may come from `term_words`.
    const std::string words = QCoreApplication::translate("Message", id.c_str()).toStdString();
    return words != id ? words : QCoreApplication::translate("Term", id.c_str()).toStdString();
  }));
  return local_figures(text).replace(QChar(0xE001), ',');
}

}  // namespace layerheat
