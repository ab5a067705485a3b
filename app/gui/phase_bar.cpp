#include "app/gui/phase_bar.h"

#include <QButtonGroup>
#include <QComboBox>
#include <QToolButton>
#include <set>

#include "app/gui/tool_bar.h"
#include "core/model/inputs/phases.h"
#include "views/widgets/size_slider.h"

namespace layerheat {
namespace {

constexpr int prompt_button = 0;
constexpr int decoding_button = 1;
constexpr int requests_button = 2;
constexpr int training_button = 3;
// The list of ways to train has these two bits as its index.
constexpr int checkpointing_bit = 1;
constexpr int lora_bit = 2;
// The list of GPUs has these two entries beside the numbers.
constexpr int as_needed = 0;
constexpr int eager_mode = -1;

QComboBox* type_box(const QString& usual, const QStringList& types) {
  auto* box = new QComboBox;
  box->addItem(usual);
  for (const QString& name : types)
    box->addItem(name, static_cast<int>(parse_dtype(name.toStdString()).value_or(DType::unknown)));
  return box;
}

std::optional<DType> type_in(const QComboBox& box) {
  if (box.currentIndex() == 0) return std::nullopt;
  return static_cast<DType>(box.currentData().toInt());
}

void show_type(QComboBox& box, std::optional<DType> dtype, bool enabled) {
  box.setCurrentIndex(dtype ? box.findData(static_cast<int>(*dtype)) : 0);
  box.setEnabled(enabled);
}

void show_actions(const QList<QAction*>& actions, bool used) {
  for (QAction* each : actions) {
    if (each->property("unused") == QVariant(!used)) continue;
    each->setProperty("unused", !used);
    each->setVisible(used);
  }
}

}  // namespace

PhaseBar::PhaseBar(QWidget* window)
    : QToolBar(tr("Language Model"), window),
      phase_(new QButtonGroup(this)),
      tokens_(new SizeSlider(tr("Tokens"), longest_context)),
      answer_(new SizeSlider(tr("Answer"), longest_context)),
      batch_(new SizeSlider(tr("Batch"), largest_batch)),
      weights_(type_box(tr("as stored"), {"bf16", "fp8", "fp4", "int8", "int4", "fp16", "fp32"})),
      cache_(type_box(tr("16 bits"), {"bf16", "fp8", "fp4", "fp16", "fp32"})),
      gpus_(new QComboBox),
      tuning_(new QComboBox) {
  setObjectName("phase_bar");
  setMovable(false);
  setContentsMargins(4, 2, 6, 2);
  toggleViewAction()->setVisible(false);
  const auto add_phase = [&](int id, const char* name, const QString& text, const QString& tip) {
    auto* button = new QToolButton;
    button->setObjectName(name);
    button->setText(text);
    button->setToolTip(tip);
    button->setCheckable(true);
    phase_->addButton(button, id);
    addWidget(button);
  };
  add_phase(prompt_button, "prompt", tr("Prompt"),
            tr("Prefill of this many prompt tokens, with an empty cache"));
  add_phase(decoding_button, "decoding", tr("Decoding"),
            tr("One step of decoding, with this many tokens in the cache"));
  add_phase(requests_button, "requests", tr("Serving"),
            tr("Users send prompts of this many tokens, and each is answered"));
  add_phase(training_button, "training", tr("Training"),
            tr("One training step on sequences of this many tokens"));
  add_labelled(*this, tr("Tokens"), tokens_, "tokens");
  answer_->setToolTip(tr("The tokens that answer each prompt"));
  add_labelled(*this, tr("Answer"), answer_, "answer");
  answer_actions_ = actions().last(2);
  batch_->setToolTip(tr("The users that are served at once"));
  add_labelled(*this, tr("Batch"), batch_, "batch_size");
  gpus_->setToolTip(tr("Split each layer over this many GPUs, or run as transformers does"));
  gpus_->setSizeAdjustPolicy(QComboBox::AdjustToContents);
  add_labelled(*this, tr("GPUs"), gpus_, "gpu_count");
  weights_->setToolTip(tr("Count the weights as if they had this type"));
  cache_->setToolTip(tr("Count the cache as if it had this type"));
  add_labelled(*this, tr("Weights"), weights_, "weights");
  add_labelled(*this, tr("KV cache"), cache_, "cache");
  cache_actions_ = actions().last(2);
  tuning_->addItems({tr("full"), tr("full, checkpointed"), "LoRA", tr("LoRA, checkpointed")});
  add_labelled(*this, tr("Tuning"), tuning_, "tuning");
  tuning_actions_ = actions().last(2);

  connect(phase_, &QButtonGroup::idClicked, this, &PhaseBar::changed);
  for (const SizeSlider* slider : {tokens_, answer_, batch_})
    connect(slider, &SizeSlider::changed, this, &PhaseBar::changed);
  for (const QComboBox* box : {weights_, cache_, gpus_, tuning_})
    connect(box, &QComboBox::activated, this, &PhaseBar::changed);
}

void PhaseBar::show_pass(const Analysis& analysis, const InputOptions& options) {
  constexpr std::int64_t usual_end = 32'768;
  constexpr std::int64_t usual_answer = 256;
  constexpr std::int64_t last_batch = 1024;
  setVisible(analysis.decoding && analysis.origin.has_model());
  if (!analysis.decoding) return;
  const Decoding& pass = *analysis.decoding;
  const int phase = pass.is_prompt() ? prompt_button : decoding_button;
  phase_->button(pass.requests ? requests_button : phase)->setChecked(true);
  if (analysis.counts.trains) phase_->button(training_button)->setChecked(true);
  for (const int button : {requests_button, training_button})
    phase_->button(button)->setEnabled(analysis.decoder != nullptr);
  // A step of decoding adds a token of its own.
  tokens_->show_size(pass.prompt_length(), pass.most_positions > 0
                                               ? pass.most_positions - (pass.is_prompt() ? 0 : 1)
                                               : usual_end);
  answer_->show_size(pass.requests ? pass.requests->generate : usual_answer, usual_end);
  show_actions(answer_actions_, pass.requests.has_value());
  show_actions(cache_actions_, !analysis.counts.trains);
  show_actions(tuning_actions_, analysis.counts.trains && analysis.decoder != nullptr);
  tuning_->setCurrentIndex(
      (options.training.method == TrainingOptions::Method::lora ? lora_bit : 0) |
      (options.training.checkpointing ? checkpointing_bit : 0));
  show_gpus(analysis, options);
  fit_tool_bar(*this, window()->width());
  batch_->show_size(pass.batch, last_batch);
  show_type(*weights_, options.weights, analysis.decoder != nullptr);
  show_type(*cache_, options.cache, analysis.decoder != nullptr);
}

void PhaseBar::show_gpus(const Analysis& analysis, const InputOptions& options) {
  const std::optional<Served>& served = analysis.decoding->served;
  gpus_->clear();
  gpus_->setEnabled(analysis.decoder != nullptr);
  if (analysis.counts.trains) {
    for (const int count : std::set{1, 2, 4, 8, 16, 32, 64, analysis.gpus()})
      gpus_->addItem(QString::number(count), count);
    gpus_->setCurrentIndex(gpus_->findData(analysis.gpus()));
    return;
  }
  gpus_->addItem(tr("as needed"), as_needed);
  for (const int count : served ? served->gpu_counts : std::vector{1})
    gpus_->addItem(QString::number(count), count);
  gpus_->addItem(tr("1, eager"), eager_mode);
  gpus_->setCurrentIndex(gpus_->findData(served ? options.gpus.value_or(as_needed) : eager_mode));
}

InputOptions PhaseBar::applied_to(const std::vector<ModelInput>& bound,
                                  InputOptions options) const {
  PhaseOptions phase{.batch = batch_->chosen()};
  (phase_->checkedId() == decoding_button ? phase.context : phase.prompt) = tokens_->chosen();
  if (phase_->checkedId() == requests_button) phase.generate = answer_->chosen();
  const int gpus = gpus_->currentData().toInt();
  options.eager = gpus == eager_mode && gpus_->isEnabled();
  options.gpus = gpus > 0 ? std::optional(gpus) : std::nullopt;
  options.weights = type_in(*weights_);
  options.cache = type_in(*cache_);
  const bool trains = phase_->checkedId() == training_button;
  // A server and FSDP split a model in different ways.
  if (trains != options.training.method.has_value()) options.gpus.reset();
  if (trains) {
    const bool is_lora = (tuning_->currentIndex() & lora_bit) != 0;
    options.training.method =
        is_lora ? TrainingOptions::Method::lora : TrainingOptions::Method::full;
    options.training.checkpointing = (tuning_->currentIndex() & checkpointing_bit) != 0;
    if (!is_lora) options.training.lora_rank.reset();
    options.cache.reset();
  } else {
    options.training = {};
  }
  return with_phase(bound, std::move(options), phase);
}

}  // namespace layerheat
