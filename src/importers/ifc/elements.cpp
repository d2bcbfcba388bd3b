#include "importers/ifc/elements.h"

#include <glm/matrix.hpp>
#include <set>

#include "importers/ifc/properties.h"

namespace bindery::importer {
namespace {

/// These are volumes of air.
bool starts_hidden(Entity object) {
    return std::ranges::any_of(std::array{"IfcSpace", "IfcFeatureElementSubtraction", "IfcSpatialZone",
                                          "IfcVirtualElement", "IfcExternalSpatialElement"},
                               [&](const char* type) { return object->declaration().is(type); });
}

/// What holds each object: its whole, or else its place in the building, or else what it is cut from or fills.
std::map<Entity, Entity> find_holders(IfcParse::IfcFile& file) {
    std::map<Entity, Entity> holders;
    const auto hold = [&](Entity part, Entity whole) { holders.try_emplace(part, whole); };
    for_each_relation(file, "IfcRelAggregates", "RelatedObjects", "RelatingObject", hold);
    for_each_relation(file, "IfcRelContainedInSpatialStructure", "RelatedElements", "RelatingStructure", hold);
    for_each_relation(file, "IfcRelNests", "RelatedObjects", "RelatingObject", hold);
    for_each_relation(file, "IfcRelVoidsElement", "RelatedOpeningElement", "RelatingBuildingElement", hold);
    for_each_relation(file, "IfcRelFillsElement", "RelatedBuildingElement", "RelatingOpeningElement", hold);
    return holders;
}

class ElementWriter {
public:
    ElementWriter(ImportJob& job, IfcParse::IfcFile& file, const Shapes& shapes)
        : job_(job), shapes_(shapes), properties_(file), holders_(find_holders(file)) {}

    /// With all that holds it. Holders that go round in a circle end at the first repeat.
    void add(Entity object) {
        std::vector<Entity> missing;
        std::set<Entity> seen;
        for (; object != nullptr && !places_.contains(object) && seen.insert(object).second;
             object = holders_[object]) {
            missing.push_back(object);
        }
        Place place = places_.contains(object) ? places_[object] : Place();
        for (; !missing.empty(); missing.pop_back()) {
            place = places_[missing.back()] = add_node(missing.back(), place);
        }
    }

private:
    /// Where an object's parts go.
    struct Place {
        std::optional<uint32_t> node;
        DMat4 world{1};
        std::string storey;
    };

    Place add_node(Entity object, const Place& above) {
        const auto found = shapes_.find(object->id());
        const std::span<const PlacedMesh> meshes =
            found == shapes_.end() ? std::span<const PlacedMesh>() : found->second;
        const std::string name = text_of(object, "Name");
        Place own{.world = y_up_from_z_up() * (meshes.empty() ? DMat4(1) : meshes[0].matrix),
                  .storey = object->declaration().is("IfcBuildingStorey") ? name : above.storey};
        own.node = job_.writer.add_node({.name = name.empty() ? object->declaration().name() : name,
                                         .parent = above.node,
                                         .matrix = glm::inverse(above.world) * own.world,
                                         .mesh = meshes.empty() ? std::nullopt : meshes[0].mesh,
                                         .is_visible = !starts_hidden(object),
                                         .extras = properties_.extras_of(object, own.storey)});
        for (const PlacedMesh& more : meshes.subspan(meshes.empty() ? 0 : 1)) {
            job_.writer.add_node(
                {.parent = own.node, .matrix = glm::inverse(meshes[0].matrix) * more.matrix, .mesh = more.mesh});
        }
        // Hiding a node hides all below it, and a room's furniture must show.
        return starts_hidden(object) ? above : own;
    }

    ImportJob& job_;
    const Shapes& shapes_;
    Properties properties_;
    std::map<Entity, Entity> holders_;
    std::map<Entity, Place> places_;
};

}  // namespace

void add_elements(ImportJob& job, IfcParse::IfcFile& file, const Shapes& shapes) {
    ElementWriter writer(job, file, shapes);
    for (Entity place : entities_of_type(file, "IfcSpatialStructureElement")) {
        writer.add(place);
    }
    for (Entity product : entities_of_type(file, "IfcProduct")) {
        if (shapes.contains(product->id()) || product->declaration().is("IfcElement")) {
            writer.add(product);
        }
    }
}

}  // namespace bindery::importer
