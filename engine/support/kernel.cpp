#include "engine/support/kernel.hpp"

#include <cstdlib>

namespace kelso {

Kernel best_kernel() {
  const char* const wanted = std::getenv("KELSO_KERNEL");
  if (wanted != nullptr && wanted == to_text(Kernel::Portable)) return Kernel::Portable;
#ifdef KELSO_AVX2
  if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
      __builtin_cpu_supports("bmi2") && __builtin_cpu_supports("popcnt")) {
    return Kernel::Avx2;
  }
#endif
  return Kernel::Portable;
}

std::string_view to_text(Kernel kernel) {
  return kernel == Kernel::Avx2 ? "avx2" : "portable";
}

}  // namespace kelso
