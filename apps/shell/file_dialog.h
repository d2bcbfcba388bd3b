#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace bindery::app {

/// The inside of a dialog that chooses a file, from a list or by typing.
class FileDialog {
public:
    enum class Answer { None, Chosen, Cancelled };

    /// Lists folders and the files with these extensions. `name` is typed in for the user.
    explicit FileDialog(std::vector<std::string> extensions, std::string name = {});

    /// `verb` is the button that accepts.
    Answer draw(const char* verb);
    std::filesystem::path file() const { return folder_ / name_; }

private:
    struct Entry {
        bool is_file = false;
        std::string name;

        auto operator<=>(const Entry&) const = default;
    };

    void enter(const std::filesystem::path& folder);
    /// Returns whether a file was chosen twice, which accepts it.
    bool draw_list();

    std::vector<std::string> extensions_;
    std::string name_;
    std::filesystem::path folder_;
    std::vector<Entry> entries_;
    std::string problem_;
    bool wants_focus_ = true;
};

}  // namespace bindery::app
