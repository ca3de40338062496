#include "protocol/analysis/removed_on_signal.hpp"

#include <unistd.h>

#include <array>
#include <atomic>
#include <csignal>

#include "engine/support/files.hpp"

namespace kelso {
namespace {

// A signal handler can reach nothing but a global. No command writes more than two files at once.
std::array<std::atomic<const char*>, 4> files_to_remove{};

void replace_file_to_remove(const char* old_name, const char* new_name) {
  for (auto& slot : files_to_remove) {
    const char* expected = old_name;
    if (slot.compare_exchange_strong(expected, new_name)) return;
  }
}

void remove_files_and_end(int signal) {
  for (const char* name : files_to_remove) {
    if (name != nullptr) unlink(name);
  }
  std::signal(signal, SIG_DFL);
  std::raise(signal);
}

}  // namespace

void end_on_stop_signals() {
  for (const int signal : {SIGINT, SIGTERM}) {
    // A shell shields its background jobs from Ctrl-C in this way.
    if (std::signal(signal, remove_files_and_end) == SIG_IGN) std::signal(signal, SIG_IGN);
  }
}

RemovedOnSignal::RemovedOnSignal(const std::filesystem::path& file) : name_(to_text(file)) {
  replace_file_to_remove(nullptr, name_.c_str());
  end_on_stop_signals();
}

RemovedOnSignal::~RemovedOnSignal() {
  replace_file_to_remove(name_.c_str(), nullptr);
}

}  // namespace kelso
