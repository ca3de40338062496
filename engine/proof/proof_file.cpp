#include "engine/proof/proof_file.hpp"

#include <algorithm>
#include <functional>
#include <tuple>
#include <utility>
#include <vector>

#include <fmt/format.h>

#include "engine/notation/fen.hpp"
#include "engine/notation/move_text.hpp"
#include "engine/notation/square_text.hpp"
#include "engine/support/error.hpp"
#include "engine/support/text.hpp"

namespace kelso::proof {
namespace {

constexpr std::string_view kProofMagic = "kelso-proof";
constexpr int kProofVersion = 1;

// The fullest boards come first, which is roughly the order of play.
void append_strategy(std::string& text, const Strategy& strategy, const Position& root) {
  std::vector<std::pair<Position, Move>> entries(strategy.moves.begin(), strategy.moves.end());
  std::ranges::sort(entries, std::greater{}, [&](const auto& entry) {
    const Position& position = entry.first;
    return std::tuple(position == root, position.piece_count(), -count(position.kings()),
                      position.mover(), position.opponent(), position.kings());
  });
  text += fmt::format("strategy {}\n", kelso::to_text(strategy.prover));
  for (const auto& [position, move] : entries) {
    text.append(to_fen(position)) += ' ';
    append_text(text, move);
    text += '\n';
  }
}

std::vector<Strategy> strategies_claimed(std::string_view claim) {
  const std::vector<std::vector<Strategy>> choices = {
      {{Side::Black, Wdl::Win}},
      {{Side::White, Wdl::Win}},
      {{Side::Black, Wdl::Draw}},
      {{Side::White, Wdl::Draw}},
      {{Side::Black, Wdl::Draw}, {Side::White, Wdl::Draw}}};
  for (const std::vector<Strategy>& choice : choices) {
    if (claim_of({.strategies = choice}) == claim) return choice;
  }
  throw Error("expected a claim such as 'White wins', 'Black does not lose' or 'draw', not " +
              quote(claim));
}

}  // namespace

std::string claim_of(const Proof& proof) {
  if (proof.strategies.size() != 1) return "draw";
  const Strategy& only = proof.strategies.front();
  return fmt::format("{} {}", kelso::to_text(only.prover),
                     only.goal == Wdl::Win ? "wins" : "does not lose");
}

std::string to_text(const Proof& proof) {
  const Game& game = proof.game;
  const int quiet_plies = game.quiet_plies();
  std::string text = fmt::format("{} {}\n", kProofMagic, kProofVersion);
  if (const std::string title = printable(proof.title); !trim(title).empty())
    text += fmt::format("title {}\n", trim(title));
  text += fmt::format("fen {}\n", to_fen(game.positions()[game.plies() - quiet_plies]));
  if (game.capture_rule() == CaptureRule::MostPieces) text += "rule max-capture\n";
  if (quiet_plies > 0)
    text += fmt::format("moves {}\n", kelso::to_text(game.moves().last(quiet_plies)));
  text += fmt::format("claim {}\ntables {}\n", claim_of(proof), proof.table_pieces);
  for (const Strategy& strategy : proof.strategies)
    append_strategy(text, strategy, game.position());
  return text + "end\n";
}

ProofReader::ProofReader(std::string_view text) : rest_(text) {
  if (rest_.starts_with(kByteOrderMark)) rest_.remove_prefix(kByteOrderMark.size());
  advance();
}

std::optional<Proof> ProofReader::next() {
  if (line_.empty() && first_line_ > 0) return std::nullopt;
  first_line_ = std::max<std::int64_t>(line_number_, 1);
  try {
    return read_proof();
  } catch (const Error& error) {
    throw error.at(fmt::format("line {}", std::max(blamed_line_, first_line_)));
  }
}

Proof ProofReader::read_proof() {
  const std::optional<std::string_view> version = take(kProofMagic);
  if (!version) throw Error(ErrorKind::Damaged, "this is not a proof: it must begin 'kelso-proof'");
  if (to_integer(*version) != kProofVersion) {
    throw Error(ErrorKind::Damaged, fmt::format("this Kelso reads proofs of version {}, not {}",
                                                kProofVersion, quote(*version)));
  }
  Proof proof{.title = printable(take("title").value_or(""))};
  proof.game = Game(parse_fen(require("fen")));
  Game& game = proof.game;
  if (const auto rule = take("rule")) {
    if (rule != "max-capture") throw Error("the only rule is 'max-capture', not " + quote(*rule));
    game.set_capture_rule(CaptureRule::MostPieces);
  }
  for (const std::string_view move : split_words(take("moves").value_or("")))
    game.play(parse_move(game.position(), move, game.capture_rule()));
  proof.strategies = strategies_claimed(require("claim"));
  proof.table_pieces =
      static_cast<int>(parse_integer(require("tables"), "tables", 0, 2 * kMaxPiecesPerSide));

  while (const auto side = take("strategy")) {
    const auto strategy = std::ranges::find(proof.strategies, *side, [](const Strategy& claimed) {
      return kelso::to_text(claimed.prover);
    });
    if (strategy == proof.strategies.end())
      throw Error("the claim calls for no strategy of " + quote(*side));
    read_moves(*strategy, game.capture_rule());
  }
  if (!require("end").empty()) throw Error("nothing may follow 'end' on its line");
  return proof;
}

void ProofReader::read_moves(Strategy& strategy, CaptureRule rule) {
  for (; line_.size() > 1 && line_[1] == ':'; advance()) {
    blamed_line_ = line_number_;
    const std::size_t gap = line_.find_last_of(" \t");
    if (gap == std::string_view::npos) throw Error("no move follows " + quote(line_));
    const Position position = parse_fen(line_.substr(0, gap));
    try {
      if (position.side_to_move() != strategy.prover) throw Error("the other side is to move");
      const Move move = parse_move(position, line_.substr(gap + 1), rule);
      if (!strategy.moves.emplace(position, move).second) throw Error("it has a move already");
    } catch (const Error& error) {
      throw error.at(to_fen(position));
    }
  }
}

void ProofReader::advance() {
  for (line_ = {}; line_.empty() && !rest_.empty(); ++line_number_) {
    const auto end = std::ranges::find_if(rest_, [](char c) { return c == '\r' || c == '\n'; });
    line_ = trim({rest_.begin(), end});
    rest_ = {end, rest_.end()};
    if (!rest_.empty()) rest_.remove_prefix(rest_.starts_with("\r\n") ? 2 : 1);
    if (line_.starts_with('#')) line_ = {};
  }
}

// The rest of the next line, if it begins with `keyword`.
std::optional<std::string_view> ProofReader::take(std::string_view keyword) {
  if (line_.substr(0, line_.find_first_of(" \t")) != keyword) return std::nullopt;
  const std::string_view value = trim(line_.substr(keyword.size()));
  blamed_line_ = line_number_;
  advance();
  return value;
}

std::string_view ProofReader::require(std::string_view keyword) {
  if (const auto value = take(keyword)) return *value;
  blamed_line_ = line_number_;
  throw Error(ErrorKind::Damaged,
              line_.empty() ? fmt::format("the proof is cut short before '{}'", keyword)
                            : fmt::format("expected '{}', not {}", keyword, quote(line_)));
}

}  // namespace kelso::proof
