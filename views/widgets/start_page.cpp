#include "views/widgets/start_page.h"
#include "core/timing/analysis/analysis.h"

#include <QGridLayout>
#include <QLabel>
#include <QPushButton>
#include <ranges>

#include "views/style/icons.h"
#include "views/style/theme.h"

namespace layerheat {
namespace {

constexpr int column_width = 640;

QLabel* text(const QString& words, double scale, bool bold, Qt::Alignment side = Qt::AlignHCenter) {
  auto* label = new QLabel(words);
  QFont font = label->font();
  font.setPointSizeF(font.pointSizeF() * scale);
  font.setBold(bold);
  label->setFont(font);
  label->setTextFormat(Qt::PlainText);
  label->setAlignment(side);
  if (!bold) label->setForegroundRole(QPalette::PlaceholderText);
  return label;
}

}  // namespace

StartPage::StartPage(const std::vector<std::filesystem::path>& samples,
                     const std::vector<std::filesystem::path>& recent, QWidget* parent)
    : QWidget(parent) {
  setAutoFillBackground(true);
  setBackgroundRole(QPalette::Base);
  auto* column = new QWidget;
  column->setFixedWidth(column_width);
  auto* layout = new QVBoxLayout(column);
  auto* mark = new QLabel;
  mark->setPixmap(logo(64));
  layout->addWidget(mark, 0, Qt::AlignHCenter);
  layout->addWidget(text("LayerHeat", 2.4, true));
  layout->addWidget(text(tr("See where a model's params, FLOPs and time go."), 1.2, false));
  layout->addSpacing(18);
  auto* open = new QPushButton(tr("Open a model…"));
  auto* compare = new QPushButton(tr("Compare two…"));
  compare->setObjectName("compare_two");
  open->setDefault(true);
  connect(open, &QPushButton::clicked, this, &StartPage::browse);
  connect(compare, &QPushButton::clicked, this, &StartPage::browse_pair);
  auto* buttons = new QHBoxLayout;
  buttons->setAlignment(Qt::AlignHCenter);
  for (QPushButton* button : {open, compare}) {
    button->setMinimumSize(190, 38);
    buttons->addWidget(button);
  }
  layout->addLayout(buttons);
  layout->addWidget(text(tr("or drop a model, a language model's folder or a profiler trace here. "
                            "Drop two to compare them."),
                         1, false));
  add_files(layout, tr("Recent"), {std::from_range, recent | std::views::take(4)},
            [](const auto& path) { return qt(path.parent_path().string()); });
  const std::vector<std::pair<std::string, QString>> kinds{
      {"resnet_mini.onnx", tr("A convolutional network, ONNX")},
      {"transformer_mini.pt2", tr("A transformer, from torch.export")},
      {"training_step.json.gz", tr("A trace of a training step, on a CPU")},
      {"llama3_8b", tr("A language model, from its configuration")}};
  const auto sample = [&](const std::string& name) {
    const auto found =
        std::ranges::find(samples, name, [](const auto& path) { return path.filename().string(); });
    return found != samples.end() ? *found : std::filesystem::path();
  };
  std::vector shown(std::from_range, kinds | std::views::keys | std::views::transform(sample));
  std::erase(shown, "");
  add_files(layout, tr("Samples"), shown, [&](const std::filesystem::path& path) {
    return std::ranges::find(kinds, path.filename().string(),
                             &std::pair<std::string, QString>::first)
        ->second;
  });
  if (const std::array onnx{sample("resnet_mini.onnx"), sample("resnet_mini_separable.onnx")};
      !onnx[1].empty()) {
    auto* both = new QPushButton(tr("Compare the network with a lighter one"));
    both->setObjectName("compare_samples");
    connect(both, &QPushButton::clicked, this,
            [this, onnx] { emit pair_chosen(onnx[0], onnx[1]); });
    layout->addWidget(both);
  }

  auto* page = new QGridLayout(this);
  page->addWidget(column, 0, 0, Qt::AlignCenter);
}

void StartPage::add_files(QVBoxLayout* layout, const QString& heading,
                          const std::vector<std::filesystem::path>& files,
                          const std::function<QString(const std::filesystem::path&)>& describe) {
  if (files.empty()) return;
  layout->addSpacing(18);
  layout->addWidget(text(heading, 1, true, Qt::AlignLeft));
  auto* grid = new QGridLayout;
  const auto fitted = [&](const QString& words) {
    return fontMetrics().elidedText(words, Qt::ElideMiddle, (column_width / 2) - 44);
  };
  for (int index = 0; const auto& path : files) {
    const QString name = qt(model_name(path));
    auto* card = new QPushButton;
    card->setObjectName(name);
    card->setAccessibleName(name);
    card->setCursor(Qt::PointingHandCursor);
    auto* lines = new QVBoxLayout(card);
    lines->setSpacing(2);
    lines->addWidget(text(fitted(name), 1, true, Qt::AlignLeft));
    lines->addWidget(text(fitted(describe(path)), 1, false, Qt::AlignLeft));
    card->setMinimumHeight(lines->sizeHint().height());
    connect(card, &QPushButton::clicked, this, [this, path] { emit chosen(path); });
    grid->addWidget(card, index / 2, index % 2);
    grid->setColumnStretch(index++ % 2, 1);
  }
  layout->addLayout(grid);
}

}  // namespace layerheat
