#include "protocol/remote/hub_player.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include <fmt/core.h>

#include "engine/notation/move_text.hpp"
#include "engine/support/text.hpp"
#include "protocol/remote/declared_option.hpp"

namespace kelso::remote {
namespace {

// `COMMAND NAME=VALUE NAME="TWO WORDS" FLAG`.
class HubAnswer {
 public:
  explicit HubAnswer(std::string_view line) {
    line = trim(line);
    command_ = take(line, " \t");
    while (!(line = trim(line)).empty()) {
      const std::string name(line.substr(0, line.find_first_of("= \t")));
      line.remove_prefix(name.size());
      if (!line.starts_with('=')) continue;
      const bool quoted = line.starts_with("=\"");
      line.remove_prefix(quoted ? 2 : 1);
      values_[name] = take(line, quoted ? "\"" : " \t");
    }
  }

  const std::string& command() const { return command_; }
  std::string operator[](const std::string& name) const {
    return values_.contains(name) ? values_.at(name) : "";
  }

 private:
  static std::string_view take(std::string_view& text, std::string_view ends) {
    const std::string_view taken = text.substr(0, text.find_first_of(ends));
    text.remove_prefix(std::min(taken.size() + 1, text.size()));
    return taken;
  }

  std::string command_;
  std::map<std::string, std::string> values_;
};

DeclaredOption read_hub_parameter(const HubAnswer& answer) {
  DeclaredOption option{answer["name"], to_integer(answer["min"]), to_integer(answer["max"])};
  const std::string choices = answer["type"] == "bool" ? "true false" : answer["values"];
  for (const std::string_view choice : split_words(choices)) option.choices.emplace_back(choice);
  return option;
}

std::string turned_board_text(const Position& position) {
  const Position turned = position.turned();
  std::string text = turned.side_to_move() == Side::Black ? "B" : "W";
  for (int number = 1; number <= kSquareCount; ++number) {
    const Square square = Square::from_number(number);
    const std::string_view letters = contains(turned.kings(), square) ? "BW" : "bw";
    text += contains(turned.empty(), square)
                ? 'e'
                : letters[contains(turned.pieces(Side::Black), square) ? 0 : 1];
  }
  return text;
}

std::vector<int> captured_numbers(Move move) {
  std::vector<int> numbers;
  for (int number = 1; number <= kSquareCount; ++number) {
    if (contains(move.captured(), Square::from_number(number))) numbers.push_back(number);
  }
  return numbers;
}

// From, to, and then the captured squares.
std::string hub_move_text(Move move) {
  std::string text =
      fmt::format("{}{}{}", move.from().number(), move.is_jump() ? 'x' : '-', move.to().number());
  for (const int number : captured_numbers(move)) text += fmt::format("x{}", number);
  return text;
}

// Our text for the jump that `text` means. Anything else goes to the referee as it is.
std::string from_hub_move(const Game& game, const std::string& text) {
  std::vector<std::string_view> given = split(text, 'x');
  for (const Move move : game.legal_moves()) {
    const std::string written = hub_move_text(move);
    const std::vector<std::string_view> own = split(written, 'x');
    if (own.size() > 2 && std::ranges::is_permutation(own, given) && own[0] == given[0] &&
        own[1] == given[1]) {
      return to_text(move);
    }
  }
  return text;
}

std::string hub_level(const match::Turn& turn) {
  if (const auto& clock = turn.clocks[turn.game.position().side_to_move()]) {
    // A Hub engine adds the increment before it moves.
    return fmt::format(
        "{}time={:.6f} inc={:.6f}",
        clock->moves_to_go() > 0 ? fmt::format("moves={} ", clock->moves_to_go()) : "",
        match::to_seconds(clock->left() - clock->increment()),
        match::to_seconds(clock->increment()));
  }
  const auto* fixed = std::get_if<match::MoveTime>(&turn.limit);
  return fixed != nullptr ? fmt::format("move-time={}", match::to_seconds(fixed->time))
                          : to_text(turn.limit);
}

// Scores are in men, and those beyond 90 count the plies to the end down from 100.
void read_hub_info(const HubAnswer& answer, match::Thought& thought) {
  const std::string text = answer["score"];
  if (text.empty()) return;
  const double men = std::strtod(text.c_str(), nullptr);
  if (std::isnan(men) || std::abs(men) > 100) return;
  const int score = static_cast<int>(std::lround(100 * men));
  const int moves = (10'000 - std::abs(score) + 1) / 2;
  thought.score = std::abs(men) > 90 ? match::ClaimedScore{score > 0 ? moves : -moves, true}
                                     : match::ClaimedScore{score};
  if (const auto depth = to_integer(answer["depth"])) thought.depth = static_cast<int>(*depth);
}

}  // namespace

HubPlayer::HubPlayer(const EngineSpec& spec, const std::string& label, const LinkSettings& settings)
    : link_(spec.launch, label, settings) {
  link_.ask("hub\n", "wait", settings.greeting_timeout);
  std::vector<DeclaredOption> declared;
  for (HubAnswer answer(""); answer.command() != "wait"; answer = HubAnswer(link_.next_line())) {
    if (answer.command() == "param") declared.push_back(read_hub_parameter(answer));
  }
  std::string lines;
  for (const OptionSetting& given : spec.options) {
    const auto [name, value] = checked_setting(given, declared);
    if (value.find('"') != std::string::npos) throw Error("Hub cannot carry a quote in a value");
    lines += fmt::format("set-param name={} value=\"{}\"\n", name, value);
  }
  const std::string complaint = synchronise(lines + "init\n", "ready");
  if (!complaint.empty()) throw Error("it refused its options: " + quote(complaint));
}

void HubPlayer::new_game() {
  synchronise("new-game\nping\n", "pong");
}

match::Reply HubPlayer::play(const match::Turn& turn) {
  std::string moves;
  for (const Move move : turn.game.moves()) moves += hub_move_text(move) + ' ';
  link_.ask(
      fmt::format("pos pos={}{}\nlevel {}\ngo think\n", turned_board_text(turn.game.start()),
                  moves.empty() ? "" : fmt::format(" moves=\"{}\"", trim(moves)), hub_level(turn)),
      "done", turn.allowed);
  match::Thought thought;
  for (;;) {
    const HubAnswer answer(link_.next_line());
    if (answer.command() == "info") read_hub_info(answer, thought);
    thought.time = link_.elapsed();
    if (answer.command() == "done") return {from_hub_move(turn.game, answer["move"]), thought};
  }
}

std::string HubPlayer::synchronise(const std::string& lines, std::string_view answer) {
  link_.ask(lines, answer, link_.settings().ready_timeout);
  std::string complaint;
  for (HubAnswer heard(""); heard.command() != answer; heard = HubAnswer(link_.next_line())) {
    if (heard.command() == "error") complaint = heard["message"];
  }
  return complaint;
}

}  // namespace kelso::remote
