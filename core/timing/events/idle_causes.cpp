#include "core/timing/events/idle_causes.h"

#include <algorithm>
#include <limits>
#include <set>

#include "core/base/hash.h"
#include "core/base/text.h"

namespace layerheat {
namespace {

using Gap = IdleTime::Gap;

/// Launching explains a gap up to this length. Outside the model it explains less.
constexpr std::int64_t longest_in_model_ns = 1'000'000;
constexpr std::int64_t longest_outside_ns = 250'000;

std::int64_t length_of(Period period) { return period.second - period.first; }

}  // namespace

IdleExplainer::IdleExplainer(const Events& events, Period window, std::int32_t main_track,
                             bool is_one_call, UnitOf unit_of)
    : events_(events),
      window_(window),
      main_track_(main_track),
      is_one_call_(is_one_call),
      unit_of_(std::move(unit_of)) {}

const HostThread& IdleExplainer::thread(std::int32_t track) {
  return threads_.try_emplace(track, events_, track, window_).first->second;
}

bool IdleExplainer::replays_graph() const {
  const auto from = std::ranges::lower_bound(events_.host, window_.first, {}, &Event::start_ns);
  const auto to = std::ranges::lower_bound(events_.host, window_.second, {}, &Event::start_ns);
  return std::any_of(from, to, [&](const Event& event) {
    return events_.texts[event.name].contains("GraphLaunch");
  });
}

void IdleExplainer::classify(const IdleGap& gap, Piece& piece) const {
  piece.cause = piece.thread->cause_of(piece.moment());
  if (is_one_call_ && piece.cause == IdleCause::unknown) piece.cause = IdleCause::launch;
  const bool may_launch = piece.cause == IdleCause::launch || piece.cause == IdleCause::python ||
                          piece.cause == IdleCause::unknown;
  const std::int64_t longest_ns =
      piece.cause == IdleCause::launch ? longest_in_model_ns : longest_outside_ns;
  piece.form = may_launch && length_of(gap.period) < longest_ns ? Gap::brief : Gap::pause;
  const Event* op = piece.thread->scope_of(piece.moment()).outer_operator;
  if (piece.cause == IdleCause::launch && piece.form == Gap::pause && op != nullptr) {
    const Event* launch =
        gap.next != nullptr && gap.next->on_device() ? events_.caller(*gap.next) : nullptr;
    if (op->end_ns - op->start_ns >= longest_in_model_ns) {
      if (events_.texts[op->name].starts_with("aten::")) piece.form = Gap::stall;
    } else if (launch != nullptr && op->end_ns >= launch->start_ns) {
      piece.form = Gap::brief;  // The pause is over: this operator launches the next kernel.
    }
  }
  if (piece.thread->is_in_profiler(piece.moment()) || piece.cause == IdleCause::synchronize)
    piece.form = Gap::blameless;
}

/// One gap can span the data loader, a copy and the model's first layers, so it is cut at every
/// event.
void IdleExplainer::cut_up(const IdleGap& gap, std::uint32_t number) {
  const Event* launch =
      gap.next != nullptr && gap.next->on_device() ? events_.caller(*gap.next) : nullptr;
  // A capture's calls stand for the replay that is open at their moment.
  if (launch != nullptr && events_.track_of(*launch).is_capture) {
    const HostThread& host = thread(gap.track);
    launch = host.scope_of(host.at(launch->start_ns)).innermost;
  }
  const auto [start_ns, end_ns] = gap.period;
  // Our workers record a launch with no length, and ONNX Runtime's profile only the node's call.
  const std::int64_t launched_ns =
      launch != nullptr ? std::clamp(launch->end_ns, start_ns, end_ns) : end_ns;
  for (std::int64_t now = start_ns; now < launched_ns;) {
    const HostThread* host = &thread(gap.track);
    HostThread::Moment moment = host->at(now);
    // A helper thread that shows nothing for long is waiting for the main one.
    if (moment.event < 0 && moment.python < 0 && gap.track != main_track_ &&
        length_of(gap.period) >= longest_in_model_ns) {
      const std::int64_t until_ns = moment.until_ns;
      host = &thread(main_track_);
      moment = host->at(now);
      moment.until_ns = std::min(moment.until_ns, until_ns);
    }
    Piece piece{
        {now, std::min(moment.until_ns, launched_ns)}, host, moment.event, moment.python, number};
    classify(gap, piece);
    now = pieces_.emplace_back(piece).period.second;
  }
  if (launched_ns < end_ns) pieces_.push_back({.period = {launched_ns, end_ns}, .gap = number});
}

void IdleExplainer::weigh_functions() {
  std::map<std::tuple<const HostThread*, HostThread::FrameIndex, IdleCause>, std::int64_t> own;
  for (const Piece& piece : pieces_) {
    if (piece.thread != nullptr && !piece.only_launches())
      own[{piece.thread, piece.thread->function_of(piece.moment()), piece.cause}] +=
          length_of(piece.period);
  }
  for (const auto& [key, time_ns] : own) {
    const auto [host, function, cause] = key;
    std::set<TextId> names{TextId()};  // A function that calls itself counts once.
    for (HostThread::FrameIndex at = function; at >= 0; at = host->caller_of(at))
      names.insert(host->name_of(at));
    for (const TextId name : names) inside_[{cause, name}] += time_ns;
  }
}

/// The innermost functions are many and short. So a moment is charged to the innermost function
/// that holds a notable share of its cause's time.
TextId IdleExplainer::function_place(const Piece& piece) {
  constexpr std::int64_t parts_at_most = 10;
  const HostThread& host = *piece.thread;
  const HostThread::Scope scope = host.scope_of(piece.moment());
  HostThread::FrameIndex function = host.function_of(piece.moment());
  const auto [text, is_new] = function_places_.try_emplace(
      {&host, function, piece.cause, scope.loader != nullptr ? scope.loader : scope.label});
  if (!is_new) return text->second;
  while (function >= 0 && host.caller_of(function) >= 0 &&
         parts_at_most * inside_[{piece.cause, host.name_of(function)}] <
             inside_[{piece.cause, {}}])
    function = host.caller_of(function);
  return text->second = place_texts_.add(host.place_text(function, scope));
}

/// Returns a hash of all that `place_of` reads, which is far quicker to make than the place's text.
std::uint64_t IdleExplainer::place_key(const Piece& piece, const IdleGap& gap) {
  Hash hash;
  hash.add((std::to_underlying(piece.cause) << 8U) + std::to_underlying(piece.form));
  if (piece.thread == nullptr) return hash.value();
  const HostThread::Scope scope = piece.thread->scope_of(piece.moment());
  for (const Event* event : {scope.module, scope.outer_aten, scope.outer_operator, scope.innermost})
    hash.add(event != nullptr
                 ? (std::int64_t{event->name.value} * 256) + std::to_underlying(event->type)
                 : std::numeric_limits<std::int64_t>::min());
  if (is_one_call_ || piece.is_long()) hash.add(gap.next != nullptr ? unit_of_(*gap.next) : -1);
  if (!piece.only_launches()) hash.add(function_place(piece).value);
  return hash.value();
}

CodePlace IdleExplainer::place_of(const Piece& piece, const IdleGap& gap) {
  const NodeId next(gap.next != nullptr ? unit_of_(*gap.next) : -1);
  if (piece.thread == nullptr) return {};
  const HostThread::Scope scope = piece.thread->scope_of(piece.moment());
  const auto name_of = [&](const Event* event) {
    return event != nullptr ? printable(events_.texts[event->name]) : std::string();
  };
  const bool only_launches = piece.only_launches();
  if (only_launches && is_one_call_) return {.node = next};
  const std::string module =
      scope.module != nullptr ? printable(module_class(events_, scope.module->name)) : "";
  if (only_launches && !module.empty()) return {module};
  const std::string op =
      name_of(scope.outer_aten != nullptr ? scope.outer_aten : scope.outer_operator);
  if (only_launches) return {op.empty() ? name_of(scope.innermost) : op};
  std::vector<std::string> names;
  if (piece.cause != IdleCause::data_loader && piece.cause != IdleCause::compile) {
    const bool in_runtime =
        scope.innermost != nullptr && scope.innermost->type == Event::Type::launch;
    names = {in_runtime ? name_of(scope.innermost) : "", op};
  }
  names.emplace_back(place_texts_[function_place(piece)]);
  if (names.back().empty()) names.push_back(module);
  std::erase(names, "");
  return {join(names, " ← "), piece.is_long() ? next : NodeId()};
}

/// Returns the calls in which the host waits for the GPU, from the last one before the step on.
std::vector<const Event*> IdleExplainer::waits_for_gpu() const {
  std::unordered_set<const Event*> blocking_copies;
  for (const Event& work : events_.device) {
    const Event* launch = work.type == Event::Type::transfer ? events_.caller(work) : nullptr;
    const std::string_view name = events_.texts[work.name];
    if (launch != nullptr && launch->end_ns >= work.end_ns &&
        (name.contains("DtoH") || name.contains("DeviceToHost")))
      blocking_copies.insert(launch);
  }
  std::vector<const Event*> waits;
  for (const Event& event : events_.host) {
    if (event.start_ns >= window_.second) break;
    if (event.type != Event::Type::launch || !threads_.contains(event.track) ||
        (event.end_ns < window_.first - (is_one_call_ ? 0 : length_of(window_))) ||
        (!events_.texts[event.name].contains("Synchronize") && !blocking_copies.contains(&event)))
      continue;
    // A copy and the wait that follows it belong to one operator.
    if (event.start_ns < window_.first && !waits.empty() &&
        events_.caller(*waits.back()) != events_.caller(event))
      waits.clear();
    waits.push_back(&event);
  }
  return waits;
}

CodePlace IdleExplainer::place_of_wait(const Event& wait) {
  const HostThread before(
      events_, wait.track,
      wait.start_ns < window_.first ? Period(wait.start_ns, wait.end_ns + 1) : Period());
  const HostThread& host = wait.start_ns < window_.first ? before : thread(wait.track);
  const HostThread::Moment moment = host.at(wait.start_ns);
  const HostThread::Scope scope = host.scope_of(moment);
  std::vector<std::string> names{
      printable(events_.texts[(scope.outer_aten != nullptr ? scope.outer_aten : &wait)->name]),
      host.place_text(host.function_of(moment), scope)};
  if (names[1].empty() && scope.module != nullptr)
    names[1] = printable(module_class(events_, scope.module->name));
  std::erase(names, "");
  return {join(names, " ← "), NodeId(unit_of_(wait))};
}

bool IdleExplainer::lead_can_hide(const Piece& piece, const IdleGap& gap) const {
  return (piece.form != Gap::blameless || piece.cause == IdleCause::synchronize) &&
         (gap.next != nullptr || !is_one_call_);
}

/// Without a wait, the host would have been ahead by as long as it waited. That lead would have
/// hidden as much of the idle time that follows.
std::vector<std::pair<std::optional<std::size_t>, IdleTime>> IdleExplainer::explain(
    const std::vector<IdleGap>& gaps, std::int64_t first_work_ns,
    std::span<const std::size_t> singled_out) {
  for (std::uint32_t number = 0; number < gaps.size(); ++number) cut_up(gaps[number], number);
  weigh_functions();
  const std::vector<const Event*> waits = waits_for_gpu();
  auto wait = waits.begin();
  std::int64_t lead_ns = 0;
  const Event* longest = nullptr;
  std::optional<CodePlace> waited_at;
  std::vector<bool> is_singled_out(gaps.size());
  for (const std::size_t gap : singled_out) is_singled_out[gap] = true;
  std::vector<std::pair<std::optional<std::size_t>, IdleTime>> times;
  std::unordered_map<std::uint64_t, std::size_t> places;  // In `times`.
  const auto add = [&](const Piece& piece, std::int64_t time_ns, bool after_wait) {
    if (time_ns <= 0) return;
    const auto gap =
        is_singled_out[piece.gap] ? std::optional<std::size_t>(piece.gap) : std::nullopt;
    const auto [place, is_new] =
        places.try_emplace(Hash()
                               .add(place_key(piece, gaps[piece.gap]))
                               .add(gap.value_or(gaps.size()))
                               .add(after_wait ? events_.index_of(*longest) : events_.host.size())
                               .value(),
                           times.size());
    if (is_new && after_wait && !waited_at) waited_at = place_of_wait(*longest);
    if (is_new)
      times.emplace_back(gap, IdleTime{piece.cause, piece.form, place_of(piece, gaps[piece.gap]),
                                       after_wait ? *waited_at : CodePlace()});
    times[place->second].second.latency_us += in_us(time_ns);
  };
  for (const Piece& piece : pieces_) {
    const IdleGap& gap = gaps[piece.gap];
    for (; wait != waits.end() && (*wait)->start_ns <= piece.period.first; ++wait) {
      const Event* caller = events_.caller(**wait);
      const bool by_operator = caller != nullptr && caller->type == Event::Type::operator_call;
      const std::int64_t waited_ns = (*wait)->end_ns - (*wait)->start_ns;
      if (waited_ns >= lead_ns) {
        longest = *wait;
        waited_at.reset();
      }
      // A benchmark waits between its steps on purpose.
      const bool is_between_steps = (*wait)->start_ns < first_work_ns || gap.next == nullptr;
      lead_ns = !by_operator && is_between_steps ? 0 : lead_ns + waited_ns;
    }
    std::int64_t hidden_ns =
        lead_can_hide(piece, gap) ? std::min(lead_ns, length_of(piece.period)) : 0;
    lead_ns -= hidden_ns;
    if (piece.cause == IdleCause::data_loader) hidden_ns = 0;
    add(piece, length_of(piece.period) - hidden_ns, false);
    add(piece, hidden_ns, true);
  }
  return times;
}

void IdleSums::add(const IdleTime& time, double weight) {
  const auto key = std::tie(time.cause, time.gap, time.place, time.synchronized_at);
  auto sum = sums_.find(key);
  if (sum == sums_.end()) sum = sums_.emplace(key, 0).first;
  sum->second += time.latency_us * weight;
}

std::vector<IdleTime> IdleSums::ranked() const {
  std::vector<IdleTime> sums;
  sums.reserve(sums_.size());
  for (const auto& [key, latency_us] : sums_) {
    const auto& [cause, gap, place, synchronized_at] = key;
    sums.push_back({cause, gap, place, synchronized_at, latency_us});
  }
  std::ranges::stable_sort(sums, std::greater{}, &IdleTime::latency_us);
  return sums;
}

}  // namespace layerheat
