#include "app/gui/picture_dialog.h"

#include <QBoxLayout>
#include <QButtonGroup>
#include <QCheckBox>
#include <QClipboard>
#include <QDialogButtonBox>
#include <QGuiApplication>
#include <QLabel>
#include <QPushButton>
#include <QRadioButton>
#include <QScreen>

#include "views/style/wording.h"

namespace layerheat {

PictureDialog::PictureDialog(QWidget* window, PictureSource source)
    : QDialog(window),
      source_(std::move(source)),
      framings_(new QButtonGroup(this)),
      dark_(new QCheckBox(tr("&Dark"))),
      preview_(new QLabel),
      size_(new QLabel) {
  setAttribute(Qt::WA_DeleteOnClose);
  setWindowTitle(tr("Export Picture"));
  auto* choices = new QHBoxLayout;
  for (int id = 0; const auto& [name, text] : {std::pair{"slide", tr("S&lide, 16:9")},
                                               {"screen", tr("What is on scree&n")},
                                               {"whole", tr("&Whole graph")}}) {
    auto* button = new QRadioButton(text);
    button->setObjectName(name);
    button->setChecked(id == 0);
    framings_->addButton(button, id++);
    choices->addWidget(button);
  }
  choices->addStretch();
  choices->addWidget(dark_);
  dark_->setChecked(Theme::of(palette()).is_dark);
  preview_->setObjectName("preview");
  preview_->setAccessibleName(tr("Preview"));
  preview_->setAutoFillBackground(true);
  preview_->setBackgroundRole(QPalette::Mid);
  preview_->setMargin(1);
  preview_->setAlignment(Qt::AlignCenter);
  preview_->setTextFormat(Qt::PlainText);
  preview_->setWordWrap(true);
  preview_->setFixedSize(slide_size.scaled((screen()->availableSize() * 0.7).boundedTo(slide_size),
                                           Qt::KeepAspectRatio) +
                         QSize(2, 2));
  size_->setForegroundRole(QPalette::PlaceholderText);
  auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
  QPushButton* copy_button = buttons->addButton(tr("&Copy"), QDialogButtonBox::ActionRole);
  QPushButton* save = buttons->addButton(tr("&Save…"), QDialogButtonBox::AcceptRole);
  copy_button->setObjectName("copy_picture");
  save->setObjectName("save_picture");
  auto* bottom = new QHBoxLayout;
  bottom->addWidget(size_, 1);
  bottom->addWidget(buttons);
  auto* layout = new QVBoxLayout(this);
  layout->setSizeConstraint(QLayout::SetFixedSize);
  layout->addLayout(choices);
  layout->addWidget(preview_);
  layout->addLayout(bottom);
  save->setDefault(true);
  save->setFocus();

  connect(framings_, &QButtonGroup::idClicked, this, &PictureDialog::show_preview);
  connect(dark_, &QCheckBox::clicked, this, &PictureDialog::show_preview);
  connect(copy_button, &QPushButton::clicked, this, &PictureDialog::copy);
  addAction({}, QKeySequence::Copy, this, &PictureDialog::copy);
  connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
  connect(buttons, &QDialogButtonBox::accepted, this, [this] {
    accept();
    emit wants_saved(framing(), theme());
  });
  connect(&jobs_, &JobRunner::failed, this,
          [this](const Error& problem) { preview_->setText(for_window(problem.message)); });
  show_preview();
}

Framing PictureDialog::framing() const { return static_cast<Framing>(framings_->checkedId()); }
Theme PictureDialog::theme() const { return dark_->isChecked() ? Theme::dark() : Theme::light(); }

void PictureDialog::show_preview() {
  using Preview = std::pair<QImage, QSize>;
  preview_->setText(tr("Drawing…"));
  size_->clear();
  const double ratio = devicePixelRatio();
  jobs_.start<Preview>(
      [source = source_, wanted = framing(), look = theme(), room = preview_->size() - QSize(2, 2),
       ratio](const Job& job) -> Result<Preview> {
        LH_TRY(painting, make_painting(source, wanted, look, job));
        const QSizeF size = painting.size;
        const double scale =
            std::min({room.width() / size.width(), room.height() / size.height(), 1.0});
        return Preview{preview_of(painting, scale * ratio), painting.size};
      },
      [this, ratio](Preview preview) {
        preview.first.setDevicePixelRatio(ratio);
        preview_->setPixmap(QPixmap::fromImage(preview.first));
        size_->setText(tr("%1 × %2 points, as PNG, SVG or PDF")
                           .arg(preview.second.width())
                           .arg(preview.second.height()));
      });
}

void PictureDialog::copy() {
  jobs_.start<QImage>(
      [source = source_, wanted = framing(), look = theme()](const Job& job) {
        return make_painting(source, wanted, look, job).and_then(image_of);
      },
      [this](const QImage& image) {
        QGuiApplication::clipboard()->setImage(image);
        accept();
        emit copied();
      });
}

}  // namespace layerheat
