#include "engine/notation/pdn/record_layout.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cassert>
#include <optional>
#include <utility>

#include "engine/notation/pdn/lexer.hpp"
#include "engine/notation/pdn/line_break.hpp"
#include "engine/notation/pdn/tag_text.hpp"
#include "engine/support/text.hpp"

namespace kelso::pdn {
namespace {

// Finds where the tags of a game without moves give way to those of the next. Real files repeat
// a tag within one game, so it takes two repeated tags, or a second position.
class TagBlock {
 public:
  /// The tag at which the next record began, once `token` has shown that one has. It is `parted`
  /// from the last tag by a blank line or by other text.
  const char* add(const Token& token, bool parted) {
    const std::string_view name = token.kind == TokenKind::Tag ? name_of_tag(token.text) : "";
    if (!first_name_) {
      first_name_ = name;
    } else if (parted && name == *first_name_) {
      return token.text.data();
    }
    const auto known = std::ranges::find_if(
        kOnceAGame, [&](std::string_view once) { return equal_ignoring_case(once, name); });
    if (known == kOnceAGame.end()) return nullptr;
    const unsigned bit = 1U << (known - kOnceAGame.begin());
    const std::string_view earlier = std::exchange(last_[known - kOnceAGame.begin()], token.text);
    if (earlier.empty() || is_empty(earlier) || is_empty(token.text)) return nullptr;
    if (repeated_ == 0) first_repeat_ = token.text.data();
    repeated_ |= bit;
    const bool new_position = *known == "FEN" && token.line_breaks > 0 && earlier != token.text;
    return new_position || !std::has_single_bit(repeated_) ? first_repeat_ : nullptr;
  }

  bool empty() const { return !first_name_; }
  bool has_fen() const { return !last_.back().empty(); }

 private:
  static constexpr auto kOnceAGame = std::to_array<std::string_view>(
      {"Event", "Black", "White", "Result", "Date", "Site", "Round", "Red", "P1", "P2", "FEN"});

  static bool is_empty(std::string_view tag) { return trim(scan_tag(tag)->value).empty(); }

  std::optional<std::string_view> first_name_;
  std::array<std::string_view, kOnceAGame.size()> last_;
  unsigned repeated_ = 0;
  const char* first_repeat_ = nullptr;
};

// Terminators are optional in real files, so a record also ends where the next one visibly begins.
class LayoutFinder {
 public:
  LayoutFinder(std::string_view text, LineBreaks lines, bool in_list)
      : text_(text), lexer_(text), body_start_(text.data()), play_(lines, in_list) {}

  RecordLayout find() {
    while (true) {
      const Token token = lexer_.next();
      if (token.kind == TokenKind::End) return ended_at(token.text.data());
      if (token.line_breaks > 0) note_line_start(token);
      if (const char* start = start_of_next_record(token)) return ended_at(start);
      if (token.kind == TokenKind::Result && has_begun()) return terminated_by(token);
      note(token);
    }
  }

 private:
  bool has_play() const { return moves_ > 0 || has_bare_fen_; }
  bool has_begun() const { return has_play() || !tags_.empty(); }

  void note_line_start(const Token& token) {
    line_start_ = token.text.data();
    blank_line_seen_ |= token.line_breaks > 1;
    if (token.kind != TokenKind::Word && !token.text.starts_with('#')) return;
    if (title_ == nullptr) title_ = line_start_;
    if (parted_title_ == nullptr && token.line_breaks > 1) parted_title_ = line_start_;
  }

  // A record without tags takes along its title, and whatever stands before it on its line.
  const char* with_title(const Token& first) const {
    for (const char* start : {parted_title_, title_, line_start_}) {
      if (start != nullptr) return start;
    }
    return first.text.data();
  }

  const char* start_of_next_record(const Token& token) {
    if (token.kind == TokenKind::Tag || token.kind == TokenKind::BrokenTag) {
      if (has_play() || is_cut_off_)
        return parted_title_ != nullptr ? parted_title_ : token.text.data();
      if (tags_.empty()) body_start_ = token.text.data();
      // What stands above a tag, even a broken one, cannot head the next record.
      title_ = parted_title_ = nullptr;
      return tags_.add(token, blank_line_seen_ || has_loose_text_);
    }
    return begins_play_anew(token) ? with_title(token) : nullptr;
  }

  bool begins_play_anew(const Token& token) {
    if (token.kind == TokenKind::Fen) return has_play() || tags_.has_fen();
    if (token.kind == TokenKind::Number) return token.number == 1 && numbers_start_again(token);
    if (!token.is_play() || !tags_.empty() || !has_play() || line_start_ == nullptr) return false;
    const LineBreak line_break = play_.judge({token, lexer_, number_, blank_line_seen_});
    result_.in_list = line_break != LineBreak::WithinGame && play_.is_one_line();
    result_.doubtful = line_break == LineBreak::Doubtful;
    return line_break != LineBreak::WithinGame;
  }

  // The second move of a game may bear the number 1 as well.
  bool numbers_start_again(const Token& number) {
    if (moves_ == 0 || (has_ellipsis(number) && number.line_breaks < 2)) return false;
    if (number.line_breaks > 1 || (moves_ > 1 && number.line_breaks > 0)) return true;
    const Token move = Lexer(lexer_).next();
    if (move.kind != TokenKind::Move || first_mover_of(move.path) != Side::Black) return false;
    return moves_ > 1 || (black_began_ && !has_bare_fen_ && !tags_.has_fen());
  }

  bool has_ellipsis(const Token& number) const {
    const std::string_view after = text_.substr(offset_of(number.text.data()) + number.text.size());
    return after.starts_with("..") || after.starts_with("\u2026");
  }

  void note(const Token& token) {
    is_cut_off_ = !tags_.empty() && token.kind == TokenKind::Bad &&
                  token.text.find('\n') != std::string_view::npos;
    number_ = token.kind == TokenKind::Number ? token.number : 0;
    const bool is_hash_comment = token.kind == TokenKind::Comment && token.text.starts_with('#');
    if (is_hash_comment && has_play() && line_start_ == nullptr) result_.label = token.inside();
    has_content_ |= !is_hash_comment;
    has_loose_text_ |= token.kind == TokenKind::Word || token.kind == TokenKind::Number;
    if (!token.is_play() && token.kind != TokenKind::Fen && token.kind != TokenKind::Tag) return;

    if (tags_.empty()) play_.add(token, line_start_ != nullptr);
    has_bare_fen_ |= token.kind == TokenKind::Fen;
    if (token.is_play() && moves_++ == 0) {
      black_began_ = token.kind == TokenKind::Move && first_mover_of(token.path) == Side::Black;
    }
    title_ = parted_title_ = line_start_ = nullptr;
    blank_line_seen_ = has_loose_text_ = false;
  }

  // Remarks right after the terminator are about this game, and so are those that end the file.
  RecordLayout terminated_by(const Token& terminator) {
    const char* end = nullptr;
    Token token = lexer_.next();
    for (; is_remark(token); token = lexer_.next()) {
      const int breaks_allowed = token.text.starts_with('{') ? 1 : 0;
      if (end == nullptr && token.line_breaks > breaks_allowed) end = token.text.data();
    }
    if (end == nullptr || token.kind == TokenKind::End) end = token.text.data();
    result_.terminator = terminator.text;
    result_.trailer = {terminator.text.data() + terminator.text.size(), end};
    return ended_at(terminator.text.data());
  }

  static bool is_remark(const Token& token) {
    return token.kind == TokenKind::Comment || token.kind == TokenKind::Word ||
           token.kind == TokenKind::Group || token.kind == TokenKind::Marks ||
           token.kind == TokenKind::Result;
  }

  RecordLayout ended_at(const char* body_end) {
    if (!has_content_) body_start_ = body_end;
    assert(body_start_ <= body_end);
    result_.heading = {text_.data(), body_start_};
    result_.body = {body_start_, body_end};
    result_.examined = std::max(lexer_.examined(), play_.examined());
    return result_;
  }

  std::size_t offset_of(const char* place) const { return place - text_.data(); }

  std::string_view text_;
  Lexer lexer_;
  const char* body_start_;
  UntaggedPlay play_;
  TagBlock tags_;
  RecordLayout result_;
  std::size_t moves_ = 0;
  bool black_began_ = false;
  bool has_bare_fen_ = false;
  bool has_content_ = false;
  bool is_cut_off_ = false;

  // What has come since the last move, FEN or tag.
  const char* line_start_ = nullptr;
  const char* title_ = nullptr;
  const char* parted_title_ = nullptr;  // The first title line below a blank line.
  bool blank_line_seen_ = false;
  bool has_loose_text_ = false;
  int number_ = 0;
};

}  // namespace

RecordLayout lay_out_record(std::string_view text, LineBreaks lines, bool in_list) {
  return LayoutFinder(text, lines, in_list).find();
}

}  // namespace kelso::pdn
