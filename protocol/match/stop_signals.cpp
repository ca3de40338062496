#include "protocol/match/stop_signals.hpp"

#include <csignal>

namespace kelso::match {
namespace {

// A signal handler can reach nothing but a global.
std::atomic<bool> stop_signalled = false;

void note_stop_signal(int /*signal*/) {
  stop_signalled = true;
}

}  // namespace

std::atomic<bool>& watch_stop_signals() {
  std::signal(SIGINT, note_stop_signal);
  std::signal(SIGTERM, note_stop_signal);
#ifdef SIGBREAK
  std::signal(SIGBREAK, note_stop_signal);
#endif
#ifdef SIGXFSZ
  // A limit on file size is then an error from write(), like a full disk.
  std::signal(SIGXFSZ, SIG_IGN);
#endif
  return stop_signalled;
}

}  // namespace kelso::match
