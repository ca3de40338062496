#pragma once

#include <functional>
#include <memory>
#include <stdexcept>

#include "protocol/python/unlocked.hpp"

namespace kelso::python {

/// An Engine that refuses a second job while it has one, from another thread or from a callback.
/// Its members are guarded by the GIL.
class GuardedEngine {
 public:
  explicit GuardedEngine(const Settings& settings) : engine_(settings) {}

  Engine& idle() {
    if (job_ != nullptr) throw std::runtime_error("the engine is busy with a search");
    return engine_;
  }

  const Settings& settings() const { return engine_.settings(); }

  void run(UnlockedJob& job, const std::function<void(Engine&)>& work) {
    Engine& engine = idle();
    job_ = &job;
    const auto release = [](GuardedEngine* self) { self->job_ = nullptr; };
    const std::unique_ptr<GuardedEngine, decltype(release)> guard(this);
    job.run([&] { work(engine); });
    warn_of(engine.take_warnings());
  }

  void stop() {
    if (job_ != nullptr) job_->control().stop();
  }

 private:
  Engine engine_;
  UnlockedJob* job_ = nullptr;
};

}  // namespace kelso::python
