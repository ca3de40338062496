#include "engine/options.hpp"

#include <array>

#include <fmt/format.h>

#include "engine/support/error.hpp"
#include "engine/support/text.hpp"

namespace kelso {
namespace {

using Number = Option::Number;

constexpr auto kOptions = std::to_array<Option>({
    {"Hash", Number{&Settings::hash_megabytes, 1, kMaxHashMegabytes},
     "megabytes for the transposition table"},
    {"Clear Hash", Option::Button{}, "forget what earlier searches learned"},
    {"Threads", Number{&Settings::threads, 1, 256}, "threads to search with"},
    {"MultiPV", Number{&Settings::multi_pv, 1, 2'000'000'000},
     "how many of the best moves get a line"},
    {"Ponder", &Settings::ponder, "the engine will also think on the opponent's time"},
    {"Move Overhead", Number{&Settings::move_overhead_ms, 0, 10'000},
     "milliseconds that a move loses on its way to the clock"},
    {"MaxCapture", &Settings::max_capture, "allow only the jumps that take the most pieces"},
    {"OwnBook", &Settings::own_book, "play from the opening book"},
    {"BookFile", &Settings::book_file, "the opening book's file; empty means the embedded book"},
    {"EndgameCache", Number{&Settings::endgame_cache_megabytes, 1, 1 << 20},
     "megabytes of cache for another engine's endgame tables"},
    {"EndgamePath", &Settings::endgame_path, "the folder of endgame tables, if not the usual one"},
    {"EndgamePieces", Number{&Settings::endgame_pieces, 0, 10},
     "the most pieces to use tables for; 0 turns them off"},
    {"EvalFile", &Settings::eval_file, "a file of weights to use instead of the embedded ones"},
    {"Skill Level", Number{&Settings::skill_level, 0, kFullSkill},
     "from 0, for a small child, to 10, full strength"},
    {"Seed", Number{&Settings::seed, 0, 2'000'000'000},
     "makes random choices repeatable; 0 does not"},
});

std::string option_key(std::string_view name) {
  std::string key;
  for (const char c : name) {
    if (!is_space(c) && c != '-' && c != '_') key += to_lower(c);
  }
  return key;
}

bool parse_switch(std::string_view value, std::string_view name) {
  if (equal_ignoring_case(value, "true") || value == "1") return true;
  if (equal_ignoring_case(value, "false") || value == "0") return false;
  throw Error(fmt::format("{} must be true or false, not {}", name, quote(value)));
}

}  // namespace

std::string Option::value_in(const Settings& settings) const {
  if (const auto* number = std::get_if<Number>(&kind))
    return std::to_string(settings.*number->member);
  if (const auto* member = std::get_if<Switch>(&kind)) return settings.**member ? "true" : "false";
  if (const auto* member = std::get_if<Text>(&kind)) return settings.**member;
  return {};
}

void Option::assign(Settings& settings, std::string_view value) const {
  if (const auto* number = std::get_if<Number>(&kind)) {
    settings.*number->member =
        static_cast<int>(parse_integer(value, name, number->min, number->max));
  } else if (const auto* flag = std::get_if<Switch>(&kind)) {
    settings.** flag = parse_switch(value, name);
  } else if (const auto* text = std::get_if<Text>(&kind)) {
    settings.** text = value;
  }
}

std::span<const Option> all_options() {
  return kOptions;
}

const Option& find_option(std::string_view name) {
  std::string names;
  for (const Option& option : kOptions) {
    if (option_key(option.name) == option_key(name)) return option;
    names += fmt::format("{}{}", names.empty() ? "" : ", ", option.name);
  }
  throw Error(fmt::format("unknown option {}; expected one of {}", quote(name), names));
}

}  // namespace kelso
