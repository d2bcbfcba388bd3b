#pragma once

#include <TDocStd_Document.hxx>

#include "importers/import_job.h"

namespace bindery::importer {

using Document = opencascade::handle<TDocStd_Document>;

/// Open CASCADE's tolerances are made for millimetres.
inline constexpr double metres_per_unit = 0.001;

/// Tessellates the document's parts, and adds a node for each use of one, with its name and colours.
void add_assemblies(ImportJob& job, const Document& document);

}  // namespace bindery::importer
