// The window and the core's messages, in German and in Chinese.
#include <QLocale>
#include <QMenuBar>

#include "core/base/advice.h"
#include "core/insight/differences/comparison.h"
#include "core/model/costs/rules.h"
#include "tests/gui/window.h"
#include "views/style/theme.h"
#include "views/style/wording.h"

namespace layerheat::test {
namespace {

using testing::HasSubstr;

/// Speaks a language for as long as it lives.
class Speaking {
 public:
  explicit Speaking(const char* locale) {
    QLocale::setDefault(QLocale(locale));
    install_translations();
  }
  ~Speaking() {
    QLocale::setDefault(QLocale(QLocale::English));
    install_translations();
    QLocale::setDefault(before_);
    QApplication::setFont(font_);
  }
  Speaking(const Speaking&) = delete;
  Speaking& operator=(const Speaking&) = delete;

 private:
  QLocale before_;
  QFont font_ = QApplication::font();
};

std::string said(const Message& message) { return for_window(message).toStdString(); }

std::string first_menu() {
  const MainWindow fresh;
  return fresh.findChild<QMenuBar*>()->actions().front()->text().toStdString();
}

std::string formula() {
  return said(
      rules::formula({Kind::convolution, {{Rule::convolution, {1024, Count::unknown(), 9}}}})
          .at(0));
}

template <class Enum>
void expect_terms(std::string_view never_shown = {}) {
  for (const std::string_view word : magic_enum::enum_names<Enum>())
    EXPECT_EQ(term(word) == qt(word).replace('_', ' '), word == never_shown) << word;
}

TEST_F(Window, NumbersFollowTheLanguageAndNamesDoNot) {
  const Message text =
      joined({verbatim("≥ 4.09 G, 4,089,184,256, 1.25 ms, −35.8%, 2.3× and -4.1 dB"),
              number_words("0.998"),
              verbatim("in layer1.0.conv1, 0.1, blocks.1.5 s, '1,224,224', {1,128,768}, torch-2.5 "
                       "B or PyTorch 2.13.0")});
  EXPECT_THAT(said(text), HasSubstr("4.09 G, 4,089,184,256"));
  const Speaking german("de_DE");
  EXPECT_EQ(said(text),
            "≥ 4,09 G, 4.089.184.256, 1,25 ms, −35,8%, 2,3× and -4,1 dB 0,998 "
            "in layer1.0.conv1, 0.1, blocks.1.5 s, '1,224,224', {1,128,768}, torch-2.5 B or "
            "PyTorch 2.13.0");
  open(sample);
  EXPECT_THAT(inspected(), HasSubstr("1.327.178 (1,33 M)"));
  EXPECT_EQ(find<GraphView>().heatmap()->label(item("stem")), "9,96 M");
  find<QAction>("export_report").trigger();
  choose_file(folder.path() / "report.html");
  EXPECT_THAT(read_text(folder.path() / "report.html"), HasSubstr("1,327,178 (1.33 M)"));
}

TEST_F(Window, SpeaksGerman) {
  const Speaking german("de_AT");
  EXPECT_EQ(first_menu(), "&Datei");
  open(folder.path());
  EXPECT_THAT(banner(), HasSubstr("Dies ist ein Ordner ohne"));
  EXPECT_EQ(formula(), "Faltung: 1.024 Ausgaben × ? Kanäle × 9 Fenster = ? MACs");
  EXPECT_EQ(term("between_nodes").toStdString(), "zwischen Knoten");
}

TEST_F(Window, SpeaksChinese) {
  const Speaking chinese("zh_CN");
  EXPECT_EQ(first_menu(), "文件(&F)");
  open(folder.path());
  EXPECT_THAT(banner(), HasSubstr("也没有 GGUF 文件的文件夹。"));
  EXPECT_EQ(formula(), "卷积: 1,024 输出 × ? 通道 × 9 窗口 = ? MACs");
}

TEST(Language, EveryEnumeratorThatTheWindowShowsIsATerm) {
  const Speaking chinese("zh_CN");
  expect_terms<Kind>();
  expect_terms<Role>();
  expect_terms<Bound>();
  expect_terms<Pass>();
  expect_terms<TimeKind>("measurement");
  expect_terms<compare::Change>();
  expect_terms<compare::Cause>();
}

TEST(Language, TranslatesThePartsOfAMessage) {
  const Speaking german("de");
  EXPECT_EQ(said(say("This is {}.", say("a tar archive"))
                     .with(say("Unpack it, and open the model inside."))),
            "Das ist ein tar-Archiv. Entpacken Sie es und öffnen Sie das Modell darin.");
  EXPECT_EQ(said(Environment{.device = "cpu", .device_name = "Xeon(R)", .threads = 2, .host = "box"}
                     .device_words()),
            "cpu (Xeon(R), 2 Threads) auf box");
  EXPECT_EQ(said(advice::set_sizes()), "Setzen Sie die Größen unter „Eingaben“.");
}

TEST(Language, LeavesNamesAndUnknownMessagesAlone) {
  const Speaking german("de");
  EXPECT_EQ(said(say("Nobody wrote this.").with(say("Choose another name."))),
            "Nobody wrote this. Wählen Sie einen anderen Namen.");
  EXPECT_EQ(said(say("The node '{}' failed: {}.", "a. %2 {}", "unknown")),
            "Der Knoten 'a. %2 {}' ist fehlgeschlagen: unknown.");
}

TEST(Language, OthersGetEnglishWithAdviceForTheWindow) {
  {
    const Speaking earlier("de");
  }
  for (const char* locale : {"en_GB", "fr_FR"}) {
    const Speaking other(locale);
    EXPECT_EQ(said(advice::set_sizes()), "Set sizes under Inputs.");
    EXPECT_EQ(formula(), "convolution: 1,024 outputs × ? channels × 9 window = ? MACs");
  }
}

}  // namespace
}  // namespace layerheat::test
