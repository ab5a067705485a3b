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

constexpr int column_width = 560;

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
  add_files(layout, tr("Samples"), samples, [](const auto& path) {
    const QString network = path.stem().string().contains("separable")
                                ? tr("The same network with separable convolutions")
                                : tr("A small residual network");
    return QString("%1, %2").arg(network, path.extension() == ".onnx" ? "ONNX" : "TorchScript");
  });
  const std::vector onnx(std::from_range, samples | std::views::filter([](const auto& path) {
                                            return path.extension() == ".onnx";
                                          }));
  if (onnx.size() >= 2) {
    auto* both = new QPushButton(tr("Compare the two samples"));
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
