#pragma once

#include <cstdlib>
#include <optional>
#include <string>
#include <utility>

namespace kelso::test {

/// Sets an environment variable, for this process and its children, until the end of the scope.
class ScopedVariable {
 public:
  ScopedVariable(std::string name, const std::string& value) : name_(std::move(name)) {
    if (const char* old = std::getenv(name_.c_str())) old_value_ = old;
    assign(value);
  }
  ScopedVariable(const ScopedVariable&) = delete;
  ScopedVariable& operator=(const ScopedVariable&) = delete;
  ~ScopedVariable() { assign(old_value_); }

 private:
  void assign(const std::optional<std::string>& value) const {
#ifdef _WIN32
    _putenv_s(name_.c_str(), value.value_or("").c_str());
#else
    value ? setenv(name_.c_str(), value->c_str(), 1) : unsetenv(name_.c_str());
#endif
  }

  std::string name_;
  std::optional<std::string> old_value_;
};

}  // namespace kelso::test
