#pragma once

// Proofs as text. docs/proofs.md describes the format.

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "engine/proof/proof.hpp"

namespace kelso::proof {

inline constexpr std::size_t kMaxProofFileBytes = std::size_t{1} << 30;

/// The texts of several proofs can simply be joined.
std::string to_text(const Proof& proof);

/// "White wins", "Black does not lose" or "draw".
std::string claim_of(const Proof& proof);

/// Reads the proofs of a text, which must outlive it. It checks their form, and that each move is
/// legal, but not that they hold.
class ProofReader {
 public:
  explicit ProofReader(std::string_view text);

  /// Nothing at the end. Throws an Error that names the line, also if the text has no proof at all.
  std::optional<Proof> next();

  /// The line, from 1, on which the last proof began.
  std::int64_t first_line() const { return first_line_; }

 private:
  Proof read_proof();
  void read_moves(Strategy& strategy, CaptureRule rule);
  void advance();
  std::optional<std::string_view> take(std::string_view keyword);
  std::string_view require(std::string_view keyword);

  std::string_view rest_;
  std::string_view line_;  // The next to be taken. It is empty at the end.
  std::int64_t line_number_ = 0;
  std::int64_t blamed_line_ = 0;
  std::int64_t first_line_ = 0;
};

}  // namespace kelso::proof
