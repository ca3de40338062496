#include "engine/play/casual_game.hpp"

#include <algorithm>
#include <chrono>
#include <span>
#include <utility>

#include <fmt/format.h>

#include "engine/notation/move_text.hpp"
#include "engine/play/explanations.hpp"
#include "engine/support/error.hpp"
#include "engine/support/text.hpp"

namespace kelso::play {

bool is_missed_jump(const Position& position, std::string_view text) {
  // With the enemy's pieces out of the way there is no jump, and the text can be read as a step.
  const Bitboard own = position.mover();
  const Position alone(position.side_to_move(), own & position.pieces(Side::Black),
                       own & position.pieces(Side::White), own & position.kings());
  try {
    return must_jump(position) && contains(position.empty(), parse_move(alone, text).to());
  } catch (const Error&) {
    return false;
  }
}

pdn::Record new_game_record(const Position& start) {
  const std::chrono::year_month_day today(
      floor<std::chrono::days>(std::chrono::system_clock::now()));
  const std::string date =
      fmt::format("{}.{:02}.{:02}", static_cast<int>(today.year()),
                  static_cast<unsigned>(today.month()), static_cast<unsigned>(today.day()));
  return {.tags = {{"Event", "Casual game"}, {"Date", date}}, .start = start};
}

pdn::Record new_game_record(const Game& ballot, std::string_view name) {
  pdn::Record record = new_game_record(ballot.start());
  record.rule = ballot.capture_rule();
  record.main = pdn::line_of(ballot.moves());
  record.set_tag("Opening", std::string(name));
  record.set_tag("KelsoBallotPlies", std::to_string(ballot.plies()));
  return record;
}

CasualGame::CasualGame(pdn::Record record, const Terms& terms)
    : record_(std::move(record)), game_(record_.game()), terms_(terms) {
  note_terms(terms_, record_);
  end_if_over();
}

void CasualGame::play(Move move) {
  game_.play(move);
  record_.main.plies.push_back({.move = move});
  end_if_over();
}

std::vector<Move> CasualGame::take_back() {
  const int plies = terms_.engine_side && !is_engines_turn() ? 2 : 1;
  const std::int64_t given = to_integer(record_.tag("KelsoBallotPlies")).value_or(0);
  if (is_over() || game_.plies() - plies < std::max<std::int64_t>(given, 0)) return {};
  const std::span<const Move> last = game_.moves().last(plies);
  std::vector<Move> moves(last.begin(), last.end());
  for (int ply = 0; ply < plies; ++ply) {
    game_.undo();
    record_.main.plies.pop_back();
  }
  return moves;
}

bool CasualGame::forfeit_if_missed_jump(std::string_view typed) {
  if (!terms_.strict || !is_missed_jump(position(), typed)) return false;
  mover_loses("missed a jump, and forfeits");
  return true;
}

void CasualGame::resign() {
  mover_loses("resigns");
}

void CasualGame::agree_draw() {
  end(pdn::Result::Draw, "The offer is accepted.");
}

void CasualGame::end_if_over() {
  if (game_.ending()) end(pdn::result_by_rule(game_), ending_text(game_, terms_.colours));
}

void CasualGame::mover_loses(std::string_view how) {
  end(pdn::win_for(opposite(mover())), fmt::format("{} {}.", terms_.colours.name_of(mover()), how));
}

void CasualGame::end(pdn::Result result, std::string reason) {
  record_.result = result;
  record_.set_tag("Termination", std::move(reason));
}

}  // namespace kelso::play
