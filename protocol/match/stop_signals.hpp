#pragma once

#include <atomic>

namespace kelso::match {

/// From now on Ctrl-C, or a request to terminate, sets the flag that this returns.
std::atomic<bool>& watch_stop_signals();

}  // namespace kelso::match
