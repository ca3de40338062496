#include "engine/endgame/embedded/embedded.hpp"

#include <cstdint>

#include "engine/endgame/embedded/layout.hpp"

#if defined(_WIN32)
#define KELSO_CONSTANT_SECTION ".section .rdata,\"dr\"\n"
#elif defined(__APPLE__)
#define KELSO_CONSTANT_SECTION ".const\n"
#else
#define KELSO_CONSTANT_SECTION ".section .rodata\n"
#endif

// The assembler includes the file in no time, where an array in the source would take a minute.
asm(KELSO_CONSTANT_SECTION ".balign 64\nkelso_endings:\n.incbin \"" KELSO_ENDINGS_FILE "\"\n.text");

// NOLINTNEXTLINE(modernize-avoid-c-arrays,readability-identifier-naming)
extern const std::uint8_t kEndings[] asm("kelso_endings");

namespace kelso::endgame {

Wdl embedded_value(const Position& position) {
  const Index index = kEmbeddedLayout.of(Placements::of(position));
  return static_cast<Wdl>(kEndings[index / 4] >> index % 4 * 2 & 3);
}

int embedded_win_plies(const Position& position) {
  return kEndings[kEmbeddedLayout.value_bytes() + kEmbeddedLayout.of(Placements::of(position))];
}

}  // namespace kelso::endgame
