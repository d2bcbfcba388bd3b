// Colours the elements of a scene by a property.

#include <bindery/parts.h>

#include <algorithm>
#include <map>
#include <numbers>

#include "base/text.h"
#include "settings/text.h"

namespace bindery {
namespace {

constexpr Rgb no_value_color{200, 200, 200};

/// The first twelve are far apart in hue or in lightness. The rest follow the golden angle round the hues.
Rgb category_color(size_t index) {
    constexpr auto first = std::to_array<Rgb>({{54, 116, 196},
                                               {240, 140, 40},
                                               {70, 160, 80},
                                               {208, 60, 60},
                                               {146, 100, 196},
                                               {236, 204, 60},
                                               {60, 190, 200},
                                               {232, 130, 190},
                                               {140, 92, 60},
                                               {168, 210, 110},
                                               {36, 60, 120},
                                               {20, 110, 110}});
    if (index < first.size()) {
        return first.at(index);
    }
    const double hue = 2.39996323 * static_cast<double>(index);
    const auto channel = [&](int third) {
        return static_cast<uint8_t>((index % 2 == 0 ? 175 : 110) +
                                    70 * std::cos(hue - third * 2 * std::numbers::pi / 3));
    };
    return {channel(0), channel(1), channel(2)};
}

/// From dark violet through teal to yellow, ever lighter.
constexpr auto ramp =
    std::to_array<Rgb>({{70, 30, 110}, {60, 85, 150}, {40, 130, 150}, {45, 172, 125}, {135, 208, 75}, {245, 225, 55}});

struct Holders {
    std::map<std::string, std::vector<NodeId>> by_value;
    uint32_t without_value = 0;
};

/// For each node that is drawn, the nearest node that has the property: itself, or one above it.
Holders find_holders(const Scene& scene, const std::string& key) {
    Holders holders;
    std::unordered_map<uint32_t, bool> has_value;
    for (const NodeId drawn : scene.drawn_nodes()) {
        std::vector<uint32_t> path;
        NodeId node = drawn;
        for (; node && !has_value.contains(node.index); node = scene.parent(node)) {
            if (const std::optional<std::string> value = value_of(scene, node, key)) {
                holders.by_value[*value].push_back(node);
                has_value[node.index] = true;
                break;
            }
            path.push_back(node.index);
        }
        const bool is_found = node && has_value[node.index];
        for (const uint32_t index : path) {
            has_value[index] = is_found;
        }
        holders.without_value += is_found ? 0 : 1;
    }
    return holders;
}

struct ColorClass {
    LegendEntry entry;
    std::vector<NodeId> nodes;
};

/// Equal steps from the least to the greatest. Empty unless all values are numbers, and there are many.
std::vector<ColorClass> ranges_of(const Holders& holders) {
    std::multimap<double, const std::vector<NodeId>*> numbers;
    for (const auto& [value, nodes] : holders.by_value) {
        if (const std::optional<double> number = settings::parse_number(value)) {
            numbers.emplace(*number, &nodes);
        }
    }
    if (numbers.size() < holders.by_value.size() || numbers.size() <= 2 * ramp.size()) {
        return {};
    }
    const double least = numbers.begin()->first;
    const double step = numbers.rbegin()->first / ramp.size() - least / ramp.size();
    std::vector<ColorClass> classes;
    for (const Rgb& color : ramp) {
        const double low = least + step * static_cast<double>(classes.size());
        classes.push_back({{text("{:.4g} to {:.4g}", low, low + step), color}});
    }
    for (const auto& [number, nodes] : numbers) {
        const double place = step > 0 ? std::min(number / step - least / step, ramp.size() - 1.0) : 0;
        std::ranges::copy(*nodes, std::back_inserter(classes[place > 0 ? static_cast<size_t>(place) : 0].nodes));
    }
    return classes;
}

/// The most common first.
std::vector<ColorClass> categories_of(const Holders& holders) {
    std::multimap<size_t, ColorClass, std::greater<>> ranked;
    for (const auto& [value, nodes] : holders.by_value) {
        const std::optional<double> number =
            value.find('.') != std::string::npos ? settings::parse_number(value) : std::nullopt;
        ranked.emplace(nodes.size(), ColorClass{{number ? text("{:.6g}", *number) : value}, nodes});
    }
    std::vector<ColorClass> classes;
    for (auto& [count, each] : ranked) {
        each.entry.color = category_color(classes.size());
        classes.push_back(std::move(each));
    }
    return classes;
}

[[noreturn]] void fail_unknown_key(const Scene& scene, const std::string& key) {
    constexpr size_t most_listed = 8;
    std::string known;
    for (const NodeId node : scene.drawn_nodes()) {
        const std::vector<Property> properties = properties_of(scene.extras(scene.element(node)));
        for (size_t i = 0; i < std::min(properties.size(), most_listed); ++i) {
            known += text("{}\"{}\"", i == 0 ? "; expected a key such as " : ", ", properties[i].key);
        }
        if (!known.empty()) {
            break;
        }
    }
    fail(ErrorCode::NotFound, "--color-by \"{}\" is no property of a node that is drawn{}", key,
         known.empty() ? "; the model has none" : known);
}

}  // namespace

std::optional<std::string> value_of(const Scene& scene, NodeId node, std::string_view key) {
    const std::string own = key == "class" ? scene.class_name(node) : key == "name" ? scene.name(node) : "";
    return own.empty() ? find_property(scene.extras(node), key) : own;
}

void Parts::color_by(const std::optional<std::string>& key) {
    const Holders holders = key ? find_holders(scene_, *key) : Holders();
    if (key && holders.by_value.empty()) {
        fail_unknown_key(scene_, *key);
    }
    if (key || color_key_) {
        set_color(scene_.roots(), {}, StyleScope::Subtree);
    }
    color_key_ = key;
    legend_.clear();
    colors_by_key_.clear();
    std::vector<ColorClass> classes = ranges_of(holders);
    classes = classes.empty() ? categories_of(holders) : classes;
    if (holders.without_value > 0) {
        classes.push_back({{"No value", no_value_color, holders.without_value}, scene_.roots()});
    }
    for (ColorClass& each : classes) {
        for (const NodeId node : each.nodes) {
            if (colors_by_key_.try_emplace(node.index, each.entry.color).second) {
                set_color({&node, 1}, each.entry.color, StyleScope::Subtree);
            }
        }
        each.entry.count = each.entry.count > 0 ? each.entry.count : each.nodes.size();
        legend_.push_back(each.entry);
    }
}

}  // namespace bindery
