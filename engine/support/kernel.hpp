#pragma once

#include <cstdint>
#include <functional>
#include <string_view>

// One binary runs on any processor. Hot code is written once, as a template over a kernel tag,
// and compiled once for each instruction set; with_kernel() picks among them at run time.

#if defined(__x86_64__)
#define KELSO_AVX2 gnu::target("avx2,bmi,bmi2,popcnt")
#endif

namespace kelso {

enum class Kernel : std::uint8_t { Portable, Avx2 };

/// The fastest kernel that this processor runs. KELSO_KERNEL=portable in the environment
/// overrides it.
Kernel best_kernel();

std::string_view to_text(Kernel kernel);

/// Plain C++, for any processor.
struct PortableKernel {
  /// Calls `Function`, compiled for this kernel along with everything that it calls. A function
  /// that recurses does so through here.
  template <auto Function, class... Arguments>
  [[gnu::flatten, gnu::noinline]] static auto call(Arguments... arguments) {
    return std::invoke(Function, arguments...);
  }
};

#ifdef KELSO_AVX2
/// AVX2 with the bit instructions that came with it.
struct Avx2Kernel {
  template <auto Function, class... Arguments>
  [[KELSO_AVX2, gnu::flatten, gnu::noinline]] static auto call(Arguments... arguments) {
    return std::invoke(Function, arguments...);
  }
};
#endif

/// Calls `use` with the tag of `kernel`.
template <class Use>
auto with_kernel([[maybe_unused]] Kernel kernel, Use use) {
#ifdef KELSO_AVX2
  if (kernel == Kernel::Avx2) return use(Avx2Kernel{});
#endif
  return use(PortableKernel{});
}

}  // namespace kelso
