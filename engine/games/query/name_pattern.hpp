#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace kelso {

/// `text` in one letter case, in any alphabet, to be compared and not shown.
std::string folded(std::string_view text);

/// Words that a name must contain, in any order and letter case: `tinsley, m` finds `MF Tinsley`.
class NamePattern {
 public:
  NamePattern() = default;
  explicit NamePattern(std::string_view words);

  /// An empty one matches any name.
  bool empty() const { return words_.empty(); }
  bool matches(std::string_view folded_name) const;

 private:
  std::vector<std::string> words_;
};

}  // namespace kelso
