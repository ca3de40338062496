#include "engine/notation/pdn/record_layout.hpp"

#include "engine/notation/pdn/lexer.hpp"
#include "engine/notation/pdn/tag_text.hpp"
#include "engine/support/text.hpp"

namespace kelso::pdn {
namespace {

// Terminators are optional in real files, so a record also ends where the next one visibly begins.
class LayoutFinder {
 public:
  explicit LayoutFinder(std::string_view text) : text_(text), lexer_(text) {}

  RecordLayout find() {
    Token token = lexer_.next();
    if (token.kind == TokenKind::End) return layout(text_.size(), 0, 0, 0, token);
    while (token.kind != TokenKind::End && !begins_next_record(token)) {
      if (token.kind == TokenKind::Result && (has_tags_ || has_moves_)) return terminated_by(token);
      note(token);
      token = lexer_.next();
    }
    return layout(body_start_, offset_of(token) - body_start_, 0, 0, token);
  }

 private:
  std::size_t offset_of(const Token& token) const { return token.text.data() - text_.data(); }

  static bool is_tag(const Token& token) {
    return token.kind == TokenKind::Tag || token.kind == TokenKind::BrokenTag;
  }

  static std::string_view name_of(const Token& tag) {
    return tag.kind == TokenKind::Tag ? scan_tag(tag.text)->name : std::string_view();
  }

  bool begins_next_record(const Token& token) const {
    const bool after_blank_line = token.line_breaks > 1;
    if (token.kind == TokenKind::Number) return has_moves_ && after_blank_line && token.text == "1";
    if (!is_tag(token)) return false;
    // A title may mention moves, but only among its words.
    if (!has_tags_) return has_line_of_moves_ || (line_has_move_ && !line_has_word_);
    return has_moves_ || is_cut_off_ || (after_blank_line && name_of(token) == first_tag_name_);
  }

  void note(const Token& token) {
    if (token.line_breaks > 0) {
      has_line_of_moves_ |= line_has_move_ && !line_has_word_;
      line_has_move_ = line_has_word_ = false;
    }
    if (is_tag(token) && !has_tags_) {
      body_start_ = offset_of(token);
      first_tag_name_ = name_of(token);
      has_tags_ = true;
      has_moves_ = false;
    }
    is_cut_off_ = token.kind == TokenKind::Bad && token.text.find('\n') != std::string_view::npos;
    line_has_word_ |= token.kind == TokenKind::Word;
    line_has_move_ |= token.kind == TokenKind::Move;
    has_moves_ |= token.kind == TokenKind::Move || (has_tags_ && token.kind == TokenKind::Number);
  }

  // Remarks right after the terminator are about this game, and so are those that end the file.
  RecordLayout terminated_by(const Token& terminator) {
    std::optional<std::size_t> end;
    Token token = lexer_.next();
    for (; is_remark(token); token = lexer_.next()) {
      const int breaks_allowed = token.text.starts_with('{') ? 1 : 0;
      if (!end && token.line_breaks > breaks_allowed) end = offset_of(token);
    }
    if (!end || token.kind == TokenKind::End) end = offset_of(token);
    const std::size_t start = offset_of(terminator);
    const std::size_t length = terminator.text.size();
    return layout(body_start_, start - body_start_, length, *end - start - length, token);
  }

  static bool is_remark(const Token& token) {
    return token.kind == TokenKind::Comment || token.kind == TokenKind::Word ||
           token.kind == TokenKind::Group || token.kind == TokenKind::Marks ||
           token.kind == TokenKind::Result;
  }

  RecordLayout layout(std::size_t heading, std::size_t body, std::size_t terminator,
                      std::size_t trailer, const Token& last_seen) const {
    return {
        .heading = text_.substr(0, heading),
        .body = text_.substr(heading, body),
        .terminator = text_.substr(heading + body, terminator),
        .trailer = text_.substr(heading + body + terminator, trailer),
        .examined = lexer_.starved() ? text_.size() : offset_of(last_seen) + last_seen.text.size()};
  }

  std::string_view text_;
  Lexer lexer_;
  std::size_t body_start_ = 0;
  std::string_view first_tag_name_;
  bool has_tags_ = false;
  bool has_moves_ = false;
  bool is_cut_off_ = false;
  bool has_line_of_moves_ = false;
  bool line_has_move_ = false;
  bool line_has_word_ = false;
};

}  // namespace

RecordLayout lay_out_record(std::string_view text) {
  return LayoutFinder(text).find();
}

}  // namespace kelso::pdn
