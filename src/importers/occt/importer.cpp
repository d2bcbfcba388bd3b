// STEP and IGES, through Open CASCADE.

#include <sys/mman.h>
#include <unistd.h>

#include <IGESCAFControl_Reader.hxx>
#include <Interface_Check.hxx>
#include <Interface_CheckIterator.hxx>
#include <OSD_FileSystem.hxx>
#include <STEPCAFControl_Reader.hxx>
#include <Standard_OutOfMemory.hxx>
#include <Transfer_TransientProcess.hxx>
#include <XCAFDoc_DocumentTool.hxx>
#include <XSControl_TransferReader.hxx>
#include <XSControl_WorkSession.hxx>
#include <sstream>

#include "importers/occt/assembly.h"

namespace bindery::importer {
namespace {

/// An assembly may keep its parts in files of their own, which the parent reads.
class ParentFileSystem final : public OSD_FileSystem {
public:
    explicit ParentFileSystem(ImportJob& job) : job_(job) {}

    bool IsSupportedPath(const TCollection_AsciiString& /*name*/) const override { return true; }
    bool IsOpenIStream(const std::shared_ptr<std::istream>& stream) const override { return stream != nullptr; }
    bool IsOpenOStream(const std::shared_ptr<std::ostream>& /*stream*/) const override { return false; }

    std::shared_ptr<std::streambuf> OpenStreamBuffer(const TCollection_AsciiString& name,
                                                     std::ios_base::openmode /*mode*/, int64_t /*offset*/,
                                                     int64_t* /*size*/) override {
        try {
            return std::make_shared<std::stringbuf>(std::string(as_text(job_.read(name.ToCString()).span)));
        } catch (const Error& error) {
            job_.warnings.add("missing-file", "", error.cause() + "; its parts are left out");
            return nullptr;
        }
    }

private:
    ImportJob& job_;
};

size_t count_failures(const Interface_CheckIterator& checks) {
    size_t count = 0;
    for (checks.Start(); checks.More(); checks.Next()) {
        count += checks.Value()->HasFailed() ? 1 : 0;
    }
    return count;
}

/// The reader skips what it cannot parse or build, and goes on.
void warn_of_failures(ImportJob& job, XSControl_WorkSession& session) {
    const size_t count = count_failures(session.ModelCheckList(false)) +
                         count_failures(session.TransferReader()->TransientProcess()->CheckList(true));
    if (count > 0) {
        job.warnings.add("dropped-geometry", "",
                         text("{} entities of the {} file have errors, so faces may be missing", count, job.format));
    }
}

void read_step(ImportJob& job, const Document& document) {
    ImportJob::forbid_opening_files();
    OSD_FileSystem::AddDefaultProtocol(new ParentFileSystem(job), true);
    static STEPCAFControl_Reader reader;  // Taking it apart would only delay the answer.
    reader.SetGDTMode(false);
    reader.SetViewMode(false);
    reader.SetPropsMode(false);
    std::istringstream stream{std::string(job.exchange_structure())};
    if (reader.ReadStream("model.step", stream) != IFSelect_RetDone) {
        fail(ErrorCode::Malformed, "the STEP file is damaged: Open CASCADE cannot parse it");
    }
    if (reader.Transfer(document)) {
        warn_of_failures(job, *reader.Reader().WS());
    }
}

void read_iges(ImportJob& job, const Document& document) {
    // Its parser takes only a path. IGES makes it open no other file.
    const std::string_view content = job.content();
    const int file = ::memfd_create("model", 0);
    static IGESCAFControl_Reader reader;
    if (::write(file, content.data(), content.size()) != std::ssize(content) ||
        reader.ReadFile(text("/proc/self/fd/{}", file).c_str()) != IFSelect_RetDone) {
        fail(ErrorCode::Malformed, "the IGES file is damaged or truncated: Open CASCADE cannot parse it");
    }
    ImportJob::forbid_opening_files();
    if (reader.Transfer(document)) {
        warn_of_failures(job, *reader.WS());
    }
}

}  // namespace

void import_model(ImportJob& job) try {
    static const Document document = new TDocStd_Document("BinXCAF");
    XCAFDoc_DocumentTool::SetLengthUnit(document, metres_per_unit);
    (job.format == "STEP" ? read_step : read_iges)(job, document);
    add_assemblies(job, document);
} catch (const Standard_OutOfMemory&) {
    throw std::bad_alloc();
} catch (const Standard_Failure& failure) {
    fail(ErrorCode::Malformed, "the {} file is damaged; Open CASCADE says: {}", job.format, failure.GetMessageString());
}

}  // namespace bindery::importer
