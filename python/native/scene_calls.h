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

/// For a query whose id may be empty, so that the stub says that it may return None.
template <class Result, class Argument>
auto or_none(Result (Scene::*query)(Argument) const) {
    return [query](SharedScene& self, Argument argument) { return std::optional(locked(query)(self, argument)); };
}

/// Changing meshes, images, lights, parents and objects.
void bind_edits(nb::class_<SharedScene>& type);
/// Finding, hiding and styling many nodes at once.
void bind_parts(nb::class_<SharedScene>& type);

}  // namespace bindery::python
