#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "engine/board/jump_path.hpp"

namespace kelso::pdn {

enum class TokenKind : std::uint8_t {
  End,
  Tag,
  BrokenTag,
  Number,   ///< A move number, which nothing relies on.
  Move,     ///< Its squares are in Token::path.
  Marks,    ///< `!`, `?!`, or the `*` of a star move.
  Glyph,    ///< `$n`.
  Comment,  ///< In braces, or to the end of a line.
  Group,    ///< All of `( ... )`, which may be a variation or prose.
  Result,
  Word,  ///< Prose outside any brackets.
  Bad,   ///< See Token::problem.
};

struct Token {
  TokenKind kind = TokenKind::End;
  std::string_view text;
  int line_breaks = 0;  ///< Between the token before and this one.
  bool glued = false;   ///< Whether nothing stands between them.
  Path path;
  std::string_view problem;  ///< What is wrong with a Bad token, to follow its text in a message.

  /// A Comment's or Group's text without the delimiters.
  std::string_view inside() const;
};

/// Splits PDN text, in UTF-8 or Windows-1252, into tokens. Copy it to look ahead.
class Lexer {
 public:
  explicit Lexer(std::string_view text) : text_(text) {}

  Token next();

  /// Whether some token might have come out differently had the text gone on.
  bool starved() const { return starved_; }

 private:
  /// A character, as the ASCII one that it looks like.
  struct Symbol {
    char plain;
    std::size_t length;
  };

  Symbol symbol_at(std::size_t at) const;
  std::size_t past_spaces(std::size_t at, bool across_lines) const;
  std::size_t end_of_line(std::size_t at) const;
  bool is_tag_line_at(std::size_t at) const;
  bool move_follows(std::size_t at) const;
  bool game_goes_on(std::size_t at) const;
  bool semicolon_parts_moves(std::size_t at) const;
  std::optional<int> square_at(std::size_t& at) const;

  void skip_filler(Token& token);
  std::optional<TokenKind> scan_usual(Token& token);
  TokenKind scan(Token& token);
  TokenKind scan_bracket(Token& token);
  TokenKind scan_comment(Token& token);
  TokenKind scan_group(Token& token);
  TokenKind scan_word(Token& token);
  std::optional<TokenKind> scan_move(Token& token);
  bool scan_result();
  bool scan_number();

  std::string_view text_;
  std::size_t at_ = 0;
  TokenKind previous_ = TokenKind::End;
  bool starved_ = false;
};

}  // namespace kelso::pdn
