#pragma once

// How the methods of Python's Scene reach the library's.

#include "module.h"

namespace bindery::python {

/// Runs `work(scene)` with the GIL released and the scene locked. References in the result are copied under the lock.
auto with(SharedScene& shared, const auto& work) {
    const nb::gil_scoped_release released;
    const std::scoped_lock lock(shared.mutex);
    return work(shared.scene);
}

template <class Result, class... Arguments>
auto locked(Result (Scene::*method)(Arguments...)) {
    return [method](SharedScene& self, Arguments... arguments) {
        return with(self, [&](Scene& scene) { return (scene.*method)(arguments...); });
    };
}

template <class Result, class... Arguments>
auto locked(Result (Scene::*method)(Arguments...) const) {
    return [method](SharedScene& self, Arguments... arguments) {
        return with(self, [&](Scene& scene) { return (scene.*method)(arguments...); });
    };
}

/// Finding, hiding and styling many nodes at once.
void bind_parts(nb::class_<SharedScene>& type);

}  // namespace bindery::python
