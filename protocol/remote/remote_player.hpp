#pragma once

#include <memory>
#include <string>

#include "bench/match/player.hpp"
#include "protocol/remote/engine_link.hpp"
#include "protocol/remote/engine_spec.hpp"

namespace kelso::remote {

/// Starts an engine, greets it and sets its options. Throws a match::Forfeit if it does not answer,
/// and another Error if it cannot be started or refuses an option. `label` is for the log.
std::unique_ptr<match::Player> start_player(const EngineSpec& spec, const std::string& label,
                                            const LinkSettings& settings);

}  // namespace kelso::remote
