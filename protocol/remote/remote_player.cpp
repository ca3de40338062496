#include "protocol/remote/remote_player.hpp"

#include "protocol/remote/hub_player.hpp"
#include "protocol/remote/uci_player.hpp"

namespace kelso::remote {

std::unique_ptr<match::Player> start_player(const EngineSpec& spec, const std::string& label,
                                            const LinkSettings& settings) {
  if (spec.dialect == Dialect::Hub) return std::make_unique<HubPlayer>(spec, label, settings);
  return std::make_unique<UciPlayer>(spec, label, settings);
}

}  // namespace kelso::remote
