#include "bench/make/tables/build.hpp"

#include "engine/endgame/format/packer.hpp"
#include "engine/platform/files.hpp"

namespace kelso::endgame {

Plan plan_build(const BuildFolder& build_folder, std::vector<Slice> slices,
                const std::vector<Slice>& whole) {
  const std::vector<Slice> reached = with_dependencies(slices);
  std::erase_if(slices, [&](const Slice& slice) { return build_folder.is_finished(slice); });
  // A dependency can have its work file and lack the others. A glance is enough for that: to read
  // them all for each slice of a large build would take longer than the build.
  for (const Slice& slice : reached) {
    if (!build_folder.looks_finished(slice)) slices.push_back(slice);
  }
  return {build_folder, slices, whole};
}

void build_slices(const BuildFolder& build_folder, const Plan& plan, int threads,
                  const PlanProgress& on_progress) {
  const auto job = [&](const Slice& slice, const std::function<void(double)>& report) {
    const auto in_hand = build_folder.claim(slice);
    const std::vector<WorkFile> work = plan.work_to_write(slice);
    if (work.empty() && build_folder.is_finished(slice)) return;
    constexpr double kSolvingShare = 0.8;
    build_folder.solve(
        slice, {}, [&](double fraction) { report(kSolvingShare * fraction); },
        [&](const std::vector<SolvedMatchup>& solved, const RawWdlSet&) {
          for (const WorkFile& file : work) build_folder.write(file, solved);
          // The values come last, so that make can take their file for the whole slice.
          for (const FileKind kind : {FileKind::Dtz, FileKind::Wdl}) {
            if (build_folder.has(slice, kind)) continue;
            write_file(build_folder.path(slice, kind), pack_file(kind, solved));
          }
        });
  };
  plan.run(threads, job, on_progress);
}

}  // namespace kelso::endgame
