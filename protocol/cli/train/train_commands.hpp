#pragma once

#include <filesystem>
#include <span>
#include <string>

#include "bench/make/weights/arena.hpp"
#include "bench/make/weights/fit.hpp"
#include "bench/make/weights/self_play.hpp"
#include "protocol/cli/common/command_line.hpp"
#include "protocol/cli/common/destination.hpp"

namespace kelso::cli {

ExitStatus run_train_play(Arguments arguments);
ExitStatus run_train_fit(Arguments arguments);
ExitStatus run_train_test(Arguments arguments);
ExitStatus run_train_tune(Arguments arguments);
ExitStatus run_train_loop(Arguments arguments);
ExitStatus run_train_effort(Arguments arguments);

/// The flags and the progress reports that the commands share.
void add_self_play_flags(CommandLine& line, train::SelfPlaySettings& settings);
void add_fit_flags(CommandLine& line, train::FitSettings& settings);
void add_arena_flags(CommandLine& line, train::ArenaSettings& settings);
void play_showing_progress(const train::SelfPlaySettings& settings);
void fit_showing_progress(const train::FitSettings& settings, Destination& output);
train::ArenaResult test_showing_progress(const train::ArenaSettings& settings);
std::string summary_of(const train::ArenaResult& result);

/// The Destination of a command that prints on standard output too, so that `-` is only a name.
/// Throws an Error if it is one of `inputs`.
Destination claim_output(const std::filesystem::path& file, std::span<const std::string> inputs,
                         bool force);

}  // namespace kelso::cli
