#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "protocol/remote/system_process.hpp"

namespace kelso::remote {

enum class Dialect : std::uint8_t { Uci, Ugi, Hub };

struct OptionSetting {
  std::string name;
  std::string value;
};

/// How to run another engine.
struct EngineSpec {
  std::string name;
  Launch launch;
  Dialect dialect = Dialect::Uci;
  std::vector<OptionSetting> options;
};

}  // namespace kelso::remote
