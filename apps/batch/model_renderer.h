#pragma once

#include "console/job_renderer.h"
#include "console/warnings.h"
#include "plan.h"
#include "record.h"
#include "transforms.h"

namespace bindery::batch {

/// Turns one model after another into its files, on one thread.
class ModelRenderer {
public:
    /// `request` lacks only the model.
    ModelRenderer(const Plan& plan, Request request, app::JobRenderer renderer)
        : plan_(plan), request_(std::move(request)), renderer_(std::move(renderer)) {}

    /// Makes the files in `staging`, and then moves them to their place. Throws what goes wrong.
    Record render(const Job& job, const std::filesystem::path& staging);

private:
    std::vector<SavedView> views_for(const RenderJob& drawing, const Job& job) const;
    /// Draws views of one size that follow each other. The first has this number.
    void save_views(const RenderJob& drawing, std::span<SavedView> views, size_t first,
                    const std::filesystem::path& staging, Timings& timings, app::Warnings& warnings);
    /// Returns the paths of its files, from `staging`.
    std::vector<std::string> save_labels(const RenderJob& drawing, std::span<SavedView> views,
                                         const std::filesystem::path& staging);

    const Plan& plan_;
    Request request_;
    app::JobRenderer renderer_;
};

}  // namespace bindery::batch
